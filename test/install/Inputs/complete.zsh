# usage: complete.zsh FOLDER TEXT...
# Types each text and a tab into a zsh that has the completions in FOLDER, and
# prints the line that results.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -D -u"
zpty -w shell 'show() { print "\nline: $BUFFER" done; }; zle -N show; bindkey "^G" show'
shift
zpty -w -n shell "${(pj:\t:)@}"$'\t\C-g'
zpty -r -m shell output '*line: cuda*done*'
print -r -- "${output##*line: }"
zpty -d shell

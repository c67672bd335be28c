//===- LiveText.cpp - The text that can bear on a launch ------------------===//

#include "Index/LiveText.h"
#include "Support/Directives.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include <deque>

namespace clang::cuda_launch {

namespace {

/// A macro, a function, the directives of a conditional, or all the
/// rest.
struct Piece {
  SmallVector<StringRef, 1> Names;
  std::vector<StringRef> Tokens;
  /// The conditionals that decide whether some of it is there.
  SmallVector<Piece *, 1> Under;
  bool IsLive = false;
};

class LiveText {
public:
  explicit LiveText(IsDispensable MayGo) : MayGo(MayGo) {}

  void add(StringRef Text);
  std::vector<StringRef> takeLiveTokens();

private:
  void addToken(Piece &Owner, StringRef Token);
  void addDirective(const Directive &D);
  void markAsLive(Piece &Found);
  bool mayBeWritten(StringRef Name) const;

  IsDispensable MayGo;
  std::deque<Piece> Pieces{1};
  Piece &Rest = Pieces.front();
  SmallVector<Piece *> OpenConditionals;
  /// It starts with the names that the language calls unasked.
  llvm::DenseSet<StringRef> Written = {"operator", "begin", "end", "get"};
  std::vector<StringRef> LiveTokens;
};

} // namespace

void LiveText::addToken(Piece &Owner, StringRef Token) {
  Owner.Tokens.push_back(Token);
  if (!OpenConditionals.empty() &&
      (Owner.Under.empty() || Owner.Under.back() != OpenConditionals.back()))
    Owner.Under.push_back(OpenConditionals.back());
}

void LiveText::addDirective(const Directive &D) {
  Piece *Owner = &Rest;
  bool IsSpareMacro = !D.definedMacro().empty() && MayGo({{D.definedMacro()}});
  if (D.opensConditional() || IsSpareMacro)
    Owner = &Pieces.emplace_back();
  else if ((D.continuesConditional() || D.closesConditional()) &&
           !OpenConditionals.empty())
    Owner = OpenConditionals.pop_back_val();

  addToken(*Owner, D.Name);
  // The parts of a header's name are no words.
  if (D.includedHeader())
    addToken(*Owner, D.operand());
  else
    for (StringRef Word : D.Words)
      addToken(*Owner, Word);
  if (IsSpareMacro)
    Owner->Names.push_back(D.definedMacro());
  if (D.opensConditional() || D.continuesConditional())
    OpenConditionals.push_back(Owner);
}

void LiveText::add(StringRef Text) {
  const Outline File(Text);
  auto Functions =
      llvm::make_filter_range(File.Bodies, [&](const Outline::Body &Body) {
        return !Body.Definition.empty() && MayGo(Body);
      });
  auto Next = Functions.begin();
  Piece *Current = &Rest;
  StringRef Extent;
  auto VisitCode = [&](const Token &, StringRef Word) {
    if (Current != &Rest && Word.begin() >= Extent.end())
      Current = &Rest;
    for (; Next != Functions.end() && Next->Definition.begin() <= Word.begin();
         ++Next) {
      // The branches of an #if may give one head two bodies.
      if (Current == &Rest)
        Current = &Pieces.emplace_back();
      llvm::append_range(Current->Names, Next->Names);
      Extent = Next->Definition;
    }
    addToken(*Current, Word);
  };
  scanDirectives(Text, [&](const Directive &D) { addDirective(D); }, VisitCode);
  OpenConditionals.clear();
}

void LiveText::markAsLive(Piece &Found) {
  SmallVector<Piece *> Pending = {&Found};
  while (!Pending.empty()) {
    Piece &Next = *Pending.pop_back_val();
    if (std::exchange(Next.IsLive, true))
      continue;
    Written.insert(Next.Tokens.begin(), Next.Tokens.end());
    llvm::append_range(LiveTokens, Next.Tokens);
    llvm::append_range(Pending, Next.Under);
  }
}

/// Macros may paste a name together from any number of tokens, but are taken to
/// join two small letters at most once, as in "sin" and "f". One could spell
/// anything from the variables of one letter.
bool LiveText::mayBeWritten(StringRef Name) const {
  static constexpr unsigned TooMany = 2;
  // The fewest such joints with which each prefix can be written.
  SmallVector<unsigned, 64> Joints(Name.size() + 1, TooMany);
  Joints.front() = 0;
  for (size_t Begin = 0; Begin < Name.size(); ++Begin) {
    unsigned Needed =
        Joints[Begin] +
        (Begin > 0 && isLowercase(Name[Begin - 1]) && isLowercase(Name[Begin]));
    for (size_t End = Begin + 1; Needed < TooMany && End <= Name.size(); ++End)
      if (Written.contains(Name.slice(Begin, End)))
        Joints[End] = std::min(Joints[End], Needed);
  }
  return Joints.back() < TooMany;
}

std::vector<StringRef> LiveText::takeLiveTokens() {
  markAsLive(Rest);
  for (size_t Before = 0;
       std::exchange(Before, Written.size()) < Written.size();)
    for (Piece &Other : Pieces)
      if (!Other.IsLive && llvm::any_of(Other.Names, [&](StringRef Name) {
            return mayBeWritten(Name);
          }))
        markAsLive(Other);
  return std::move(LiveTokens);
}

std::vector<StringRef> liveTokensOf(ArrayRef<StringRef> Texts,
                                    IsDispensable MayGo) {
  LiveText Unit(MayGo);
  for (StringRef Text : Texts)
    Unit.add(Text);
  return Unit.takeLiveTokens();
}

} // namespace clang::cuda_launch

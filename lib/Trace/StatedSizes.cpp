//===- StatedSizes.cpp - The sizes that a project says it expects ---------===//

#include "Trace/StatedSizes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace clang::cuda_launch {

using sym::SymbolKind;
using sym::Term;

static void addBound(SizeBounds &Bounds, StringRef Name, int64_t Most) {
  int64_t &Known = Bounds.emplace(Name, Most).first->second;
  Known = std::min(Known, Most);
}

Expected<SizeBounds> parseSizeBounds(StringRef Text) {
  // A name, and then any members, elements or calls.
  static const llvm::Regex Form(
      R"(^([[:alpha:]_]([][()[:alnum:]_.]|->|\(-)*)[[:space:]]*<=[[:space:]]*([0-9]+)$)");
  SmallVector<StringRef> Entries;
  llvm::SplitString(Text, Entries, ";\n");
  SizeBounds Bounds;
  for (StringRef Entry : Entries) {
    Entry = Entry.trim();
    if (Entry.empty())
      continue;
    SmallVector<StringRef, 4> Parts;
    int64_t Most = 0;
    if (!Form.match(Entry, &Parts) || Parts.back().getAsInteger(10, Most) ||
        Most == 0)
      return llvm::createStringError(
          "'" + Entry +
          "' is not a name, '<=' and a positive number, as in 'tokens <= "
          "1048576; hidden <= 16384'");
    addBound(Bounds, Parts[1], Most);
  }
  return Bounds;
}

void StatedSizes::expect(const SizeBounds &More) {
  for (const auto &[Name, Most] : More)
    addBound(Bounds, Name, Most);
}

void StatedSizes::meet(StringRef Name, Term Value) {
  auto Stated = Bounds.find(Name);
  if (Stated == Bounds.end())
    return;
  Met.insert(Stated->first);
  // What the program fixes or computes for a thread is as it is.
  if (!Value->has(SymbolKind::Input) || Value->has(SymbolKind::Opaque) ||
      Value->has(SymbolKind::Index))
    return;
  int64_t &Known =
      Terms.insert({withoutWraps(Value), Stated->second}).first->second;
  Known = std::min(Known, Stated->second);
}

sym::TermSet StatedSizes::among(const sym::TermSet &Inputs) const {
  sym::TermSet Stated;
  for (Term Size : llvm::make_first_range(Terms))
    if (sym::TermSet Parts = sym::symbolsOf(Size, SymbolKind::Input);
        llvm::all_of(Parts, [&](Term Part) { return Inputs.contains(Part); }))
      Stated.set_union(Parts);
  return Stated;
}

} // namespace clang::cuda_launch

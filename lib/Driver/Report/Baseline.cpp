//===- Baseline.cpp - Findings that a project has accepted ----------------===//

#include "Driver/Report/Baseline.h"
#include "Support/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

Expected<Baseline> Baseline::parse(StringRef Text) {
  Expected<json::Value> Json = parseUserJson(Text);
  if (!Json)
    return Json.takeError();

  const json::Object *Root = Json->getAsObject();
  const std::optional<int64_t> Version =
      Root ? Root->getInteger("version") : std::nullopt;
  if (Version && (*Version < 1 || *Version > LatestVersion))
    return createStringError("a baseline of version " + Twine(*Version) +
                             ", but this program reads versions 1 to " +
                             Twine(LatestVersion));
  const json::Array *Entries = Version ? Root->getArray("accepted") : nullptr;
  if (!Entries)
    return createStringError(
        "not a baseline: it needs \"version\" and the list \"accepted\"");

  Baseline Result;
  Result.Version = *Version;
  for (const auto &[Index, Entry] : enumerate(*Entries)) {
    FindingIdentity Identity;
    int64_t Count = 0;
    json::Path::Root Path("entry");
    json::ObjectMapper Members(Entry, Path);
    const std::string Name = "entry " + utostr(Index + 1) + ": ";
    if (!Members || !Members.map("file", Identity.File) ||
        !Members.map("function", Identity.Function) ||
        !Members.map("check", Identity.Check) ||
        !Members.map("code", Identity.Code) || !Members.map("count", Count))
      return createStringError(Name + toString(Path.getError()));
    int64_t &Total = Result.Counts[Identity];
    if (Count < 1 || AddOverflow(Total, Count, Total))
      return createStringError(Name + "the count is out of range");
  }
  return Result;
}

std::string Baseline::str() const {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "{\n  \"version\": " << Version << ",\n  \"accepted\": [";
  ListSeparator Comma(",");
  for (const auto &Entry : Counts) {
    OS << Comma << "\n    ";
    json::OStream Json(OS);
    Json.object([&] {
      Json.attribute("file", Entry.first.File);
      Json.attribute("function", Entry.first.Function);
      Json.attribute("check", Entry.first.Check);
      Json.attribute("code", Entry.first.Code);
      Json.attribute("count", Entry.second);
    });
  }
  OS << "\n  ]\n}\n";
  return Text;
}

/// Whether \p Text had bytes that are not UTF-8, and so now has U+FFFD.
static bool hasLostBytes(StringRef Text) {
  return Text.contains("\xEF\xBF\xBD");
}

/// A stored baseline may have other characters in place of lost bytes, so text
/// that has lost some is compared by its ASCII characters.
static bool matches(StringRef Stored, StringRef Present) {
  if (!hasLostBytes(Present))
    return Stored == Present;
  const auto IsAscii = [](char C) { return isASCII(C); };
  return equal(make_filter_range(Stored, IsAscii),
               make_filter_range(Present, IsAscii));
}

const FindingIdentity *Baseline::find(const FindingIdentity &Identity) const {
  if (const auto Exact = Counts.find(Identity); Exact != Counts.end())
    return &Exact->first;
  if (!hasLostBytes(Identity.File) && !hasLostBytes(Identity.Code))
    return nullptr;
  for (const FindingIdentity &Stored : make_first_range(Counts))
    if (Stored.Check == Identity.Check &&
        Stored.Function == Identity.Function &&
        matches(Stored.File, Identity.File) &&
        matches(Stored.Code, Identity.Code))
      return &Stored;
  return nullptr;
}

bool Baseline::take(const FindingIdentity &Identity) {
  const FindingIdentity *Stored = find(Identity);
  if (!Stored)
    return false;
  const auto Found = Counts.find(*Stored);
  if (--Found->second == 0)
    Counts.erase(Found);
  return true;
}

} // namespace clang::cuda_launch

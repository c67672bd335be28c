//===- Baseline.cpp - Findings that a project has accepted ----------------===//

#include "Driver/Baseline.h"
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

bool Baseline::take(const FindingIdentity &Identity) {
  const auto Found = Counts.find(Identity);
  if (Found == Counts.end())
    return false;
  if (--Found->second == 0)
    Counts.erase(Found);
  return true;
}

} // namespace clang::cuda_launch

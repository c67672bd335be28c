//===- MergeFindings.cpp - One finding for each place, from many files ----===//

#include "Driver/Join/MergeFindings.h"
#include "Checks/Framework/FaultNotes.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Puts the fix on the warning if it was on a note only for the sake of other
/// files, and each that may use its functions has proved the same fix.
static void promoteFix(StoredFinding &Found, const Candidate &Own,
                       ArrayRef<Candidate> AtPlace, OtherUsers &Others) {
  if (!Own.Needed)
    return;
  const auto EditsOf = [](const Candidate &C) {
    return to_vector(
        map_range(C.Found->Notes.back().Fix, std::mem_fn(&Edit::key)));
  };
  SmallVector<StringRef> Agreeing;
  for (const Candidate &Other : AtPlace) {
    if (!Other.Needed || EditsOf(Other) != EditsOf(Own))
      return;
    Agreeing.push_back(Other.Origin->Command.Filename);
  }
  if (Others.exist(*Own.Needed, Agreeing))
    return;
  Found.Warning.Fix = std::move(Found.Notes.back().Fix);
  Found.Notes.pop_back();
}

/// Adds the launches that \p Other lists, and \p Found does not.
static void addLaunchNotes(StoredFinding &Found, const StoredFinding &Other) {
  for (const Message &Note : Other.Notes) {
    const auto IsSame = [&](const Message &Known) {
      return Known.File == Note.File && Known.Offset == Note.Offset;
    };
    if (Note.Text == notes::LosesError && none_of(Found.Notes, IsSame))
      Found.Notes.push_back(Note);
  }
}

std::vector<StoredFinding> mergeByPlace(std::vector<Candidate> All,
                                        OtherUsers &Others) {
  const auto Key = [](const Candidate &C) {
    return std::tuple(C.place(), C.Origin, C.Found);
  };
  sort(All,
       [&](const Candidate &A, const Candidate &B) { return Key(A) < Key(B); });
  std::vector<StoredFinding> Joined;
  for (ArrayRef<Candidate> Rest = All; !Rest.empty();) {
    const Candidate &First = Rest.front();
    const ArrayRef<Candidate> AtPlace = Rest.take_while(
        [&](const Candidate &C) { return C.place() == First.place(); });
    Rest = Rest.drop_front(AtPlace.size());
    Joined.push_back(*First.Found);
    promoteFix(Joined.back(), First, AtPlace, Others);
    for (const Candidate &Next : AtPlace.drop_front()) {
      if (Next.Origin != First.Origin)
        addLaunchNotes(Joined.back(), *Next.Found);
      else if (Next.Found->Warning.Text != Joined.back().Warning.Text)
        Joined.push_back(*Next.Found);
    }
  }
  return Joined;
}

} // namespace clang::cuda_launch

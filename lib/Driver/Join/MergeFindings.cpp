//===- MergeFindings.cpp - One finding for each place, from many files ----===//

#include "Driver/Join/MergeFindings.h"
#include "Checks/Framework/FaultNotes.h"

using namespace llvm;

namespace clang::cuda_launch {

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

std::vector<StoredFinding> mergeByPlace(std::vector<Candidate> All) {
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

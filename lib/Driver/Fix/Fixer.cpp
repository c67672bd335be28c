//===- Fixer.cpp - Applies fixes until none is left -----------------------===//

#include "Driver/Fix/Fixer.h"
#include "Support/Console.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include <array>
#include <csignal>

using namespace llvm;

namespace clang::cuda_launch {

bool FixBatch::conflicts(const Edit &Change) const {
  // Two insertions at one place have no order.
  const auto Collide = [](const Edit &First, const Edit &Second) {
    const Span A = First.Replaced, B = Second.Replaced;
    return First.File == Second.File &&
           (B.Offset < A.Offset + A.Length ||
            (B.Offset == A.Offset && B.Length == 0));
  };
  const auto Next = Taken.lower_bound(Change);
  return (Next != Taken.end() && Collide(Change, *Next)) ||
         (Next != Taken.begin() && Collide(*std::prev(Next), Change));
}

bool FixBatch::add(ArrayRef<Edit> Fix) {
  SmallVector<const Edit *> Added;
  for (const Edit &Change : Fix) {
    if (Taken.count(Change))
      continue;
    if (conflicts(Change)) {
      for (const Edit *Earlier : Added)
        Taken.erase(*Earlier);
      return false;
    }
    Taken.insert(Change);
    Added.push_back(&Change);
  }
  return true;
}

EditSet FixBatch::edits() const {
  EditSet Edits;
  for (const auto &[File, Replaced, Text] : Taken)
    cantFail(Edits[File].add({File, Replaced.Offset, Replaced.Length, Text}));
  return Edits;
}

namespace {

class Fixer {
public:
  Fixer(MutableArrayRef<FileJob> Jobs, SourceBuffers &Files, FixMode Mode,
        FixerHooks Hooks)
      : Jobs(Jobs), Files(Files), Mode(Mode), Hooks(Hooks) {}

  size_t run() {
    // Fixes that undo or beget each other must not go on for ever.
    constexpr unsigned MaxRounds = 32;
    const std::vector<FileJob> Untouched = Jobs.vec();
    size_t Fixed = 0;
    for (unsigned Rounds = 0;;) {
      FixBatch Batch;
      size_t Count = 0;
      for (const StoredFinding &Found : Hooks.Select()) {
        const ArrayRef<Edit> Fix = chooseFix(Found, Mode);
        Count += isUsable(Fix) && Batch.add(Fix);
      }
      if (Count == 0)
        return Fixed;
      const EditSet Round = Batch.edits();
      if (Rounds == MaxRounds) {
        for (const std::string &File : make_first_range(Round))
          leaveUnfixed(File, "its fixes do not come to an end");
        Files.setEdits({});
        copy(Untouched, Jobs.begin());
        Fixed = Rounds = 0;
      } else if (tryRound(Round)) {
        Fixed += Count;
        ++Rounds;
      }
    }
  }

private:
  bool isUsable(ArrayRef<Edit> Fix) {
    for (const Edit &Change : Fix)
      if (!Hooks.MayEdit(Change.File))
        leaveUnfixed(Change.File, "it is outside the project");
    const auto IsSound = [&](const Edit &Change) {
      return !Unfixed.contains(Change.File) &&
             Change.Replaced.Offset + Change.Replaced.Length <=
                 Files.current(Change.File).bytes().size();
    };
    const auto HasEffect = [&](const Edit &Change) {
      return Files.current(Change.File)
                 .bytes()
                 .substr(Change.Replaced.Offset, Change.Replaced.Length) !=
             Change.Text;
    };
    return all_of(Fix, IsSound) && any_of(Fix, HasEffect);
  }

  void leaveUnfixed(StringRef File, const Twine &Reason) {
    if (Unfixed.insert(File).second)
      printWarning("not fixing " + displayPath(File) + ": " + Reason);
  }

  /// The jobs that parse and that read an edited file. Nothing if one of them
  /// saw other text than the edits would be made in.
  std::optional<std::vector<FileJob *>> findReaders(const EditSet &Round) {
    SetVector<FileJob *, std::vector<FileJob *>> Readers;
    for (const std::string &File : make_first_range(Round)) {
      if (const ErrorOr<sys::fs::perms> Allowed = sys::fs::getPermissions(File);
          Allowed && !(*Allowed & sys::fs::all_write)) {
        leaveUnfixed(File, "it is read-only");
        return std::nullopt;
      }
      const std::string Digest = digest(Files.current(File).bytes());
      for (FileJob &Reader : Jobs) {
        const auto Read = Reader.FilesRead.find(File);
        if (Reader.Result.Failed || Read == Reader.FilesRead.end())
          continue;
        if (Read->second != Digest) {
          leaveUnfixed(File, "it changed while it was being analysed");
          return std::nullopt;
        }
        Readers.insert(&Reader);
      }
    }
    return Readers.takeVector();
  }

  /// The units that \p Readers have parsed, that \p Round may change, and that
  /// are not among them.
  static std::vector<OtherUnit> listOthers(ArrayRef<FileJob *> Readers,
                                           const EditSet &Round) {
    StringSet<> Sources;
    std::set<std::array<std::string, 2>> Listed;
    for (const FileJob *Reader : Readers) {
      Sources.insert(Reader->Command.Filename);
      Listed.insert({Reader->Command.Filename, ""});
    }
    std::vector<OtherUnit> Others;
    for (const FileJob *Reader : Readers)
      for (const auto &[File, Device] : Reader->Result.Others.Parsed) {
        Sources.insert(File);
        if (Listed.insert({File, Device}).second)
          Others.push_back({Reader, File, Device});
      }
    // It is not known which of them read a header.
    if (all_of(make_first_range(Round),
               [&](StringRef File) { return Sources.contains(File); }))
      erase_if(Others, [&](const OtherUnit &Other) {
        return !Round.count(Other.File);
      });
    return Others;
  }

  /// No job shows whether these still compile: one that has lost its finding
  /// need not parse them again. If one does not, stops fixing the likeliest
  /// culprit.
  bool keepsOthersCompiling(ArrayRef<FileJob *> Readers, const EditSet &Round,
                            const EditSet &Merged) {
    const EditSet EditsBefore = Files.edits();
    Files.setEdits(Merged);
    const std::vector<OtherUnit> Broken =
        Hooks.FindBroken(listOthers(Readers, Round));
    Files.setEdits(EditsBefore);
    for (const OtherUnit &Other : Broken) {
      if (!Hooks.FindBroken(Other).empty())
        continue;
      const std::string Reason =
          "with the fixes, " + displayPath(Other.File).str() +
          " would no longer compile" + (Other.Device.empty() ? "" : " for ") +
          Other.Device;
      for (const std::string &File : make_first_range(Round))
        if (Round.count(Other.File) ? File == Other.File
                                    : Other.User->FilesRead.contains(File))
          leaveUnfixed(File, Reason);
      return false;
    }
    return true;
  }

  /// Keeps the edits if all still parses, and otherwise stops fixing the
  /// files that are to blame.
  bool tryRound(const EditSet &Round) {
    const std::optional<std::vector<FileJob *>> Readers = findReaders(Round);
    if (!Readers)
      return false;
    const EditSet EditsBefore = Files.edits();
    const auto JobsBefore =
        to_vector_of<FileJob, 0>(make_pointee_range(*Readers));

    EditSet Merged = EditsBefore;
    for (const auto &[File, Changes] : Round)
      Merged[File] = Merged[File].merge(Changes);
    if (!keepsOthersCompiling(*Readers, Round, Merged))
      return false;
    Files.setEdits(std::move(Merged));
    Hooks.Analyse(*Readers);

    const auto HasFailed = [](const FileJob *Reader) {
      return Reader->Result.Failed.has_value();
    };
    if (none_of(*Readers, HasFailed))
      return true;
    for (const auto &[Reader, Before] : zip(*Readers, JobsBefore)) {
      if (HasFailed(Reader))
        blame(Before, *Reader->Result.Failed, Round);
      *Reader = Before;
    }
    Files.setEdits(EditsBefore);
    return false;
  }

  /// Stops fixing the likeliest culprit. A wrong guess shows in the next round.
  void blame(const FileJob &Broken, const Failure &Why, const EditSet &Round) {
    const std::string Reason = "with the fixes, " +
                               displayPath(Broken.Command.Filename).str() +
                               " could no longer be analysed: " + Why.Cause;
    for (const std::string &Suspect : {Why.File, Broken.Command.Filename})
      if (Round.count(Suspect))
        return leaveUnfixed(Suspect, Reason);
    for (const std::string &File : make_first_range(Round))
      if (Broken.FilesRead.contains(File))
        leaveUnfixed(File, Reason);
  }

  MutableArrayRef<FileJob> Jobs;
  SourceBuffers &Files;
  FixMode Mode;
  FixerHooks Hooks;
  StringSet<> Unfixed;
};

} // namespace

size_t fixUntilStable(MutableArrayRef<FileJob> Jobs, SourceBuffers &Files,
                      FixMode Mode, FixerHooks Hooks) {
  return Fixer(Jobs, Files, Mode, Hooks).run();
}

Error saveEdits(SourceBuffers &Files) {
  for (const std::string &File : make_first_range(Files.edits())) {
    Expected<std::string> OnDisk = readFile(File);
    if (!OnDisk)
      return OnDisk.takeError();
    if (*OnDisk != Files.original(File).bytes())
      return fileError(File, "changed during the run, so nothing was fixed");
  }

  // One fix may span files, so an interrupt waits until all are written.
  sigset_t Everything, Previous;
  sigfillset(&Everything);
  sigprocmask(SIG_BLOCK, &Everything, &Previous);
  Error Failures = Error::success();
  for (const std::string &File : make_first_range(Files.edits())) {
    if (Error Failure = saveFile(File, Files.current(File).bytes()))
      Failures = joinErrors(std::move(Failures), std::move(Failure));
    else
      errs() << "fixed " << displayPath(File) << '\n';
  }
  sigprocmask(SIG_SETMASK, &Previous, nullptr);
  return Failures;
}

} // namespace clang::cuda_launch

//===- FileResult.cpp - What a worker learns from one file ----------------===//

#include "Driver/FileResult.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <array>
#include <type_traits>

using namespace llvm;

namespace clang::cuda_launch {

// Each record lists its members once, for reading and for writing.

template <typename Fn> static void members(Span &S, Fn Member) {
  Member("offset", S.Offset);
  Member("length", S.Length);
}

template <typename Fn> static void members(Edit &E, Fn Member) {
  Member("file", E.File);
  Member("replaced", E.Replaced);
  Member("text", E.Text);
}

template <typename Fn> static void members(Message &M, Fn Member) {
  Member("file", M.File);
  Member("offset", M.Offset);
  Member("text", M.Text);
  Member("highlights", M.Highlights);
  Member("fix", M.Fix);
  Member("function", M.Function);
}

template <typename Fn> static void members(StoredFinding &F, Fn Member) {
  Member("check", F.Check);
  Member("isError", F.IsError);
  Member("warning", F.Warning);
  Member("notes", F.Notes);
}

template <typename Fn> static void members(Failure &F, Fn Member) {
  Member("file", F.File);
  Member("offset", F.Offset);
  Member("line", F.Line);
  Member("column", F.Column);
  Member("cause", F.Cause);
  Member("cure", F.Cure);
}

template <typename Fn> static void members(SkippedBranch &B, Fn Member) {
  Member("directives", B.Directives);
  Member("depth", B.Depth);
}

template <typename Fn> static void members(LaunchSite &S, Fn Member) {
  Member("file", S.File);
  Member("line", S.Line);
  Member("column", S.Column);
  Member("reached", S.Reached);
  Member("branch", S.Branch);
  Member("macro", S.Macro);
}

template <typename Fn> static void members(CheckVerdict &V, Fn Member) {
  Member("check", V.Check);
  Member("outcome", V.Kind);
  Member("reason", V.Reason);
}

template <typename Fn> static void members(LaunchReport &L, Fn Member) {
  Member("file", L.File);
  Member("line", L.Line);
  Member("column", L.Column);
  Member("kernel", L.Kernel);
  Member("caller", L.Caller);
  Member("grid", L.Grid);
  Member("block", L.Block);
  Member("sharedMemory", L.SharedMemory);
  Member("verdicts", L.Verdicts);
}

template <typename Fn> static void members(Proviso &P, Fn Member) {
  Member("check", P.Check);
  Member("file", P.File);
  Member("offset", P.Offset);
  Member("line", P.Line);
  Member("column", P.Column);
  Member("helpers", P.Helpers);
  Member("exits", P.Exits);
  Member("kernel", P.Kernel);
}

template <typename Fn> static void members(SharedName &N, Fn Member) {
  Member("name", N.Name);
  Member("isInHeader", N.IsInHeader);
}

template <typename Fn> static void members(FixProviso &P, Fn Member) {
  Member("check", P.Check);
  Member("file", P.File);
  Member("offset", P.Offset);
  Member("functions", P.Functions);
}

template <typename Fn> static void members(CallSummary &C, Fn Member) {
  Member("callee", C.Callee);
  Member("isCareless", C.IsCareless);
  Member("exits", C.Exits);
}

template <typename Fn> static void members(HelperSummary &H, Fn Member) {
  Member("function", H.Function);
  Member("mayRead", H.MayRead);
  Member("helpers", H.Helpers);
}

template <typename Fn> static void members(FileSummary &S, Fn Member) {
  Member("provisos", S.Provisos);
  Member("fixProvisos", S.FixProvisos);
  Member("calls", S.Calls);
  Member("helpers", S.Helpers);
  Member("optIns", S.OptIns);
  Member("handedOn", S.HandedOn);
  Member("defined", S.Defined);
}

template <typename Fn> static void members(FileResult &R, Fn Member) {
  Member("summary", R.Summary);
  Member("findings", R.Findings);
  Member("launches", R.Launches);
  Member("sites", R.Sites);
  Member("failed", R.Failed);
}

namespace {

template <typename T>
constexpr bool IsNumber = std::is_integral_v<T> || std::is_enum_v<T>;

class Writer {
public:
  explicit Writer(raw_ostream &OS) : Json(OS) {}

  /// Source text and paths need not be UTF-8, but JSON must.
  void write(const std::string &Bytes) {
    if (json::isUTF8(Bytes))
      Json.value(Bytes);
    else
      Json.object([&] { Json.attribute("hex", toHex(Bytes)); });
  }
  template <typename T> void write(const std::optional<T> &Value) {
    if (Value)
      write(*Value);
    else
      Json.value(nullptr);
  }
  template <typename T> void write(const std::vector<T> &List) {
    writeList(List);
  }
  template <typename T, size_t N> void write(const std::array<T, N> &List) {
    writeList(List);
  }
  template <typename T> void write(const T &Value) {
    if constexpr (IsNumber<T>) {
      Json.value(static_cast<int64_t>(Value));
    } else {
      Json.objectBegin();
      members(const_cast<T &>(Value), [&](StringRef Name, const auto &Member) {
        Json.attributeBegin(Name);
        write(Member);
        Json.attributeEnd();
      });
      Json.objectEnd();
    }
  }

private:
  template <typename T> void writeList(const T &List) {
    Json.array([&] {
      for (const auto &Element : List)
        write(Element);
    });
  }

  json::OStream Json;
};

struct Reader {
  static bool read(const json::Value &Json, std::string &Bytes) {
    if (const json::Object *Object = Json.getAsObject()) {
      const std::optional<StringRef> Hex = Object->getString("hex");
      return Hex && tryGetFromHex(*Hex, Bytes);
    }
    const std::optional<StringRef> Text = Json.getAsString();
    Bytes = Text.value_or("");
    return Text.has_value();
  }
  template <typename T>
  static bool read(const json::Value &Json, std::optional<T> &Value) {
    return Json.getAsNull() || read(Json, Value.emplace());
  }
  template <typename T>
  static bool read(const json::Value &Json, std::vector<T> &List) {
    if (const json::Array *Array = Json.getAsArray())
      List.resize(Array->size());
    return readList(Json, List);
  }
  template <typename T, size_t N>
  static bool read(const json::Value &Json, std::array<T, N> &List) {
    return readList(Json, List);
  }
  template <typename T> static bool read(const json::Value &Json, T &Value) {
    if constexpr (IsNumber<T>) {
      const std::optional<int64_t> Number = Json.getAsInteger();
      Value = static_cast<T>(Number.value_or(0));
      return Number.has_value();
    } else {
      const json::Object *Object = Json.getAsObject();
      bool Valid = Object;
      members(Value, [&](StringRef Name, auto &Member) {
        const json::Value *Found = Valid ? Object->get(Name) : nullptr;
        Valid = Found && read(*Found, Member);
      });
      return Valid;
    }
  }

  template <typename T> static bool readList(const json::Value &Json, T &List) {
    const json::Array *Array = Json.getAsArray();
    return Array && Array->size() == List.size() &&
           all_of(zip(*Array, List), [](auto Pair) {
             return read(std::get<0>(Pair), std::get<1>(Pair));
           });
  }
};

} // namespace

FileResult failedResult(std::string Cause, std::string Cure) {
  FileResult Result;
  Result.Failed.emplace().Cause = std::move(Cause);
  Result.Failed->Cure = std::move(Cure);
  return Result;
}

std::string serialize(const FileResult &Result) {
  std::string Json;
  raw_string_ostream OS(Json);
  Writer(OS).write(Result);
  return Json;
}

std::optional<FileResult> deserializeResult(StringRef Json) {
  const std::optional<json::Value> Parsed =
      expectedToOptional(json::parse(Json));
  FileResult Result;
  if (Parsed && Reader::read(*Parsed, Result))
    return Result;
  return std::nullopt;
}

} // namespace clang::cuda_launch

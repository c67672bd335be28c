//===- Serialization.cpp - Results as bytes, for workers and the cache ----===//
//
// LLVM's JSON and YAML mappings hold only UTF-8, but a path, or the text that a
// fix copies from a source, may be any bytes.
//
//===----------------------------------------------------------------------===//

#include "Driver/Results/Serialization.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <tuple>
#include <type_traits>

using namespace llvm;

namespace clang::cuda_launch {
namespace {

/// The members of each record, in the order in which they are stored.
template <typename Record> constexpr auto Members = nullptr;

template <>
constexpr auto Members<Span> = std::tuple(&Span::Offset, &Span::Length);
template <>
constexpr auto Members<Edit> =
    std::tuple(&Edit::File, &Edit::Replaced, &Edit::Text);
template <>
constexpr auto Members<Message> =
    std::tuple(&Message::File, &Message::Offset, &Message::Text,
               &Message::Highlights, &Message::Fix, &Message::Function);
template <>
constexpr auto Members<StoredFinding> =
    std::tuple(&StoredFinding::Check, &StoredFinding::IsError,
               &StoredFinding::Warning, &StoredFinding::Notes);
template <>
constexpr auto Members<Failure> =
    std::tuple(&Failure::File, &Failure::Offset, &Failure::Line,
               &Failure::Column, &Failure::Cause, &Failure::Cure,
               &Failure::IsPartial, &Failure::Errors, &Failure::IsSourcesOwn);
template <>
constexpr auto Members<SkippedBranch> =
    std::tuple(&SkippedBranch::Directives, &SkippedBranch::Depth);
template <>
constexpr auto Members<LaunchSite> =
    std::tuple(&LaunchSite::File, &LaunchSite::Line, &LaunchSite::Column,
               &LaunchSite::Reached, &LaunchSite::Branch, &LaunchSite::Macro);
template <>
constexpr auto Members<CheckVerdict> = std::tuple(
    &CheckVerdict::Check, &CheckVerdict::Kind, &CheckVerdict::Reason);
template <>
constexpr auto Members<LaunchReport> =
    std::tuple(&LaunchReport::File, &LaunchReport::Line, &LaunchReport::Column,
               &LaunchReport::Kernel, &LaunchReport::Caller,
               &LaunchReport::Grid, &LaunchReport::Block,
               &LaunchReport::SharedMemory, &LaunchReport::Verdicts);
template <>
constexpr auto Members<CeilingReport::Input> =
    std::tuple(&CeilingReport::Input::Name, &CeilingReport::Input::Value);
template <>
constexpr auto Members<CeilingReport> =
    std::tuple(&CeilingReport::File, &CeilingReport::Line,
               &CeilingReport::Column, &CeilingReport::Launcher,
               &CeilingReport::Kernel, &CeilingReport::Check,
               &CeilingReport::Reason, &CeilingReport::Inputs,
               &CeilingReport::Bytes, &CeilingReport::Magnitude);
template <>
constexpr auto Members<BrokenFile> =
    std::tuple(&BrokenFile::File, &BrokenFile::Why);
template <>
constexpr auto Members<MissingCounts> =
    std::tuple(&MissingCounts::Failed, &MissingCounts::ForUnsavedText);
template <>
constexpr auto Members<OtherFiles> =
    std::tuple(&OtherFiles::Log, &OtherFiles::Answers, &OtherFiles::Parsed,
               &OtherFiles::Broken, &OtherFiles::Uncounted);
template <>
constexpr auto Members<FileResult> =
    std::tuple(&FileResult::Others, &FileResult::Findings,
               &FileResult::Launches, &FileResult::Ceilings,
               &FileResult::SizesMet, &FileResult::Sites, &FileResult::Failed);

template <typename T>
constexpr bool IsNumber = std::is_integral_v<T> || std::is_enum_v<T>;

class Writer {
public:
  explicit Writer(raw_ostream &OS) : OS(OS) {}

  void write(const std::string &Bytes) {
    write(Bytes.size());
    OS << Bytes;
  }
  template <typename T> void write(const std::optional<T> &Value) {
    write(Value.has_value());
    if (Value)
      write(*Value);
  }
  template <typename T> void write(const std::vector<T> &List) {
    write(List.size());
    for (const T &Element : List)
      write(Element);
  }
  template <typename T, size_t N> void write(const std::array<T, N> &List) {
    for (const T &Element : List)
      write(Element);
  }
  template <typename T> void write(const T &Value) {
    if constexpr (IsNumber<T>)
      encodeULEB128(static_cast<uint64_t>(Value), OS);
    else
      std::apply([&](auto... Member) { (write(Value.*Member), ...); },
                 Members<T>);
  }

private:
  raw_ostream &OS;
};

/// Past the end of the bytes, it reads zeros and remembers the error.
class Reader {
public:
  explicit Reader(StringRef Bytes)
      : Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/0) {}

  /// Whether all of the bytes were read, and no more.
  bool finish() { return !errorToBool(Next.takeError()) && Data.eof(Next); }

  void read(std::string &Bytes) { Bytes = Data.getBytes(Next, readNumber()); }
  template <typename T> void read(std::optional<T> &Value) {
    if (readNumber())
      read(Value.emplace());
  }
  template <typename T> void read(std::vector<T> &List) {
    for (uint64_t Left = readNumber(); Left > 0 && Next; --Left)
      read(List.emplace_back());
  }
  template <typename T, size_t N> void read(std::array<T, N> &List) {
    for (T &Element : List)
      read(Element);
  }
  template <typename T> void read(T &Value) {
    if constexpr (IsNumber<T>)
      Value = static_cast<T>(readNumber());
    else
      std::apply([&](auto... Member) { (read(Value.*Member), ...); },
                 Members<T>);
  }

private:
  uint64_t readNumber() { return Data.getULEB128(Next); }

  DataExtractor Data;
  DataExtractor::Cursor Next{0};
};

} // namespace

template <typename T> static std::string toBytes(const T &Value) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  Writer(OS).write(Value);
  return Bytes;
}

template <typename T> static std::optional<T> fromBytes(StringRef Bytes) {
  Reader Input(Bytes);
  T Value;
  Input.read(Value);
  if (!Input.finish())
    return std::nullopt;
  return Value;
}

std::string serialize(const FileResult &Result) { return toBytes(Result); }

std::optional<FileResult> deserializeResult(StringRef Bytes) {
  return fromBytes<FileResult>(Bytes);
}

std::string serialize(const std::vector<LaunchSite> &Sites) {
  return toBytes(Sites);
}

std::optional<std::vector<LaunchSite>> deserializeSites(StringRef Bytes) {
  return fromBytes<std::vector<LaunchSite>>(Bytes);
}

} // namespace clang::cuda_launch

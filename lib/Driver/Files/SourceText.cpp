//===- SourceText.cpp - Lines and columns in the bytes of a file ----------===//

#include "Driver/Files/SourceText.h"
#include "Support/Encoding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include <algorithm>

using namespace llvm;

namespace clang::cuda_launch {

SourceText::SourceText(std::string Content) : Bytes(std::move(Content)) {
  LineStarts.push_back(Bytes.size() - dropByteOrderMark(Bytes).size());
  for (size_t I = 0; I < Bytes.size(); ++I)
    if (Bytes[I] == '\n' || (Bytes[I] == '\r' && Bytes[I + 1] != '\n'))
      LineStarts.push_back(I + 1);
}

unsigned SourceText::line(unsigned Offset) const {
  return std::max<unsigned>(
      upper_bound(LineStarts, Offset) - LineStarts.begin(), 1);
}

unsigned SourceText::column(unsigned Offset) const {
  const unsigned Start = LineStarts[line(Offset) - 1];
  return std::max(Offset, Start) - Start + 1;
}

unsigned SourceText::offset(unsigned Line, unsigned Column) const {
  return LineStarts[std::clamp<size_t>(Line, 1, LineStarts.size()) - 1] +
         Column - 1;
}

unsigned SourceText::characterColumn(unsigned Offset) const {
  const std::string Before =
      json::fixUTF8(lineAround(Offset).take_front(column(Offset) - 1));
  const auto StartsCharacter = [](char Byte) { return (Byte & 0xC0) != 0x80; };
  return count_if(Before, StartsCharacter) + 1;
}

StringRef SourceText::lineAround(unsigned Offset) const {
  return textOfLine(line(Offset));
}

StringRef SourceText::textOfLine(unsigned Line) const {
  if (Line == 0 || Line > LineStarts.size())
    return "";
  const StringRef Rest = bytes().substr(LineStarts[Line - 1]);
  return Rest.take_front(Rest.find_first_of("\r\n"));
}

} // namespace clang::cuda_launch

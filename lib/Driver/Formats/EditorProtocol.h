//===- EditorProtocol.h - What the editor and the command exchange --------===//
//
// Under --for-editor the command reads the editor's texts from standard input,
// and writes its findings to standard output.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FORMATS_EDITORPROTOCOL_H
#define CUDA_LAUNCH_DRIVER_FORMATS_EDITORPROTOCOL_H

#include "Driver/Files/SourceBuffers.h"
#include "Driver/Formats/OutputFormat.h"
#include "Driver/Results/FileResult.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

std::string encodeTexts(const FileTexts &Texts);
llvm::Expected<FileTexts> decodeTexts(llvm::StringRef Bytes);

/// Not a value of `--format`, since only this version's editor can read it.
extern const OutputFormat EditorFormat;
llvm::Expected<std::vector<StoredFinding>>
decodeFindings(llvm::StringRef Bytes);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FORMATS_EDITORPROTOCOL_H

//===- NvccTest.cpp - Commands for nvcc, and what it prints ---------------===//

#include "Compilation/CommandParser.h"
#include "Compilation/NvccCommand.h"
#include "Compilation/NvccOutput.h"
#include "Compilation/ShellWords.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Reads \p Original, as for a parse, and translates it back.
static Expected<NvccCommand> roundTrip(StringRef Original,
                                       const Target &Device = *findTarget(80)) {
  const Invocation Read = cantFail(
      parseCommand(splitWords(Original), "/build", *vfs::getRealFileSystem()));
  std::vector<std::string> Words = {"clang++",
                                    "-xcuda",
                                    "-D__CUDACC_VER_MAJOR__=13",
                                    "-D__CUDA_ARCH_LIST__=800",
                                    "-include",
                                    "/ours/cuda_launch_compat.h",
                                    "-iquote/ours/shadow",
                                    flagForNvcc("/bin/nvcc", Read.NvccOptions)};
  append_range(Words, Read.Flags);
  Words.emplace_back("/a.cu");
  return translateForNvcc({"/build", "/a.cu", Words, /*Output=*/""}, Device);
}

/// The words between the program and those that every command ends in.
static std::string optionsAfterRoundTrip(StringRef Original) {
  const NvccCommand Command = cantFail(roundTrip(Original));
  return join(ArrayRef(Command.Words).drop_front().drop_back(6), " ");
}

TEST(NvccCommandTest, CompilesOneTargetToACubin) {
  const auto For = [](const Target &Device) {
    return join(cantFail(roundTrip("nvcc -c -o a.o -MD -MF a.d --keep -Werror "
                                   "all-warnings -arch=all",
                                   Device))
                    .Words,
                " ");
  };
  EXPECT_EQ(For(*findTarget(86)),
            "/bin/nvcc -arch=sm_86 -cubin -Xptxas=-v -x cu /a.cu");
  EXPECT_EQ(For(variantOf(*findTarget(90), Variant::Chip)),
            "/bin/nvcc -arch=sm_90a -cubin -Xptxas=-v -x cu /a.cu");
  EXPECT_EQ(For(mostPermissiveTarget()),
            "/bin/nvcc -cubin -Xptxas=-v -x cu /a.cu");
}

TEST(NvccCommandTest, KeepsWhatShapesTheCode) {
  EXPECT_EQ(optionsAfterRoundTrip("nvcc -maxrregcount 64 -O3 -use_fast_math "
                                  "-Xptxas -O1,-dlcm=ca -ccbin g++-12"),
            "--maxrregcount=64 --optimize=3 --use_fast_math "
            "--ptxas-options=-O1,-dlcm=ca --compiler-bindir=g++-12");
  EXPECT_EQ(optionsAfterRoundTrip(
                "nvcc -G -dc --expt-extended-lambda --expt-relaxed-constexpr"),
            "--device-debug -rdc=true --extended-lambda "
            "--expt-relaxed-constexpr");
  EXPECT_EQ(optionsAfterRoundTrip("nvcc -Os -O -DA"), "-DA");
}

TEST(NvccCommandTest, TranslatesThePreprocessor) {
  EXPECT_EQ(optionsAfterRoundTrip("clang++ -Ia -isystem /b,c -iquote '/d e' "
                                  "-include f.h -UG -std=gnu++20 -mavx2 -Wall"),
            R"(-I/build/a -isystem="/b,c" -Xcompiler="-iquote/d e" )"
            R"(-include=f.h -UG -std=c++20 -Xcompiler="-mavx2")");
  EXPECT_EQ(optionsAfterRoundTrip(R"(clang++ -DA=1,2 '-DS="\n"')"),
            R"(-DA=1\,2 -DS=\"\\\\n\")");
}

TEST(NvccCommandTest, KnowsWhenRelocationIsOpen) {
  EXPECT_TRUE(cantFail(roundTrip("clang++ -fgpu-rdc")).MayNeedRelocation);
  EXPECT_FALSE(cantFail(roundTrip("nvcc -rdc=true")).MayNeedRelocation);
  EXPECT_FALSE(cantFail(roundTrip("nvcc")).MayNeedRelocation);
}

TEST(NvccCommandTest, RefusesWhatAShellWouldRead) {
  EXPECT_EQ(toString(roundTrip("nvcc '-DA=$B'").takeError()),
            "nvcc would hand the '$' in '-DA=$B' to a shell");
  for (StringRef Command : {"nvcc '-I/a`b'", "nvcc -Xptxas '-v;'"})
    EXPECT_TRUE(errorToBool(roundTrip(Command).takeError())) << Command.str();
}

static std::string usage(StringRef Kernel, unsigned Registers) {
  return ("ptxas info    : Compiling entry function '" + Kernel +
          "' for 'sm_80'\n"
          "ptxas info    : Function properties for " +
          Kernel +
          "\n    0 bytes stack frame, 0 bytes spill stores\n"
          "ptxas info    : Used " +
          Twine(Registers) + " registers, used 0 barriers\n")
      .str();
}

TEST(NvccOutputTest, CountsEachKernel) {
  const RegisterCounts Counts(usage("_Z1kPf", 168) + usage("_Z1kPi", 8) +
                              usage("plain", 32) +
                              "ptxas info    : Function properties for _Z1fv\n"
                              "ptxas info    : Used 4 registers\n");
  EXPECT_EQ(Counts.of("_Z1kPf"), 168U);
  EXPECT_EQ(Counts.of("_Z1kPi"), 8U);
  EXPECT_EQ(Counts.of("plain"), 32U);
  EXPECT_EQ(Counts.of("_Z1fv"), std::nullopt);
}

TEST(NvccOutputTest, MatchesNamesWithInternalLinkage) {
  const std::pair<StringRef, StringRef> ByNvccAndClang[] = {
      {"_Z2stPf", "_ZL2stPf"},
      {"__nv_static_21__40308243_4_l_cu_main__Z2stPf", "_ZL2stPf"},
      {"_ZN32_GLOBAL__N__40308243_4_l_cu_main2anEPf",
       "_ZN12_GLOBAL__N_12anEPf"},
      {"_Z2apIZN30_INTERNAL_40308243_4_l_cu_main2goEPfEUliE0_EvT_",
       "_Z2apIZL2goPfEUliE0_EvT_"}};
  for (const auto &[Nvcc, Clang] : ByNvccAndClang)
    EXPECT_EQ(RegisterCounts(usage(Nvcc, 40)).of(Clang), 40U) << Nvcc.str();
}

TEST(NvccOutputTest, FindsTheFirstError) {
  EXPECT_EQ(firstNvccError("error.cu(1): warning #177-D: unused\n"
                           "a.cu(3): error: no x\n1 error detected\n"),
            "a.cu(3): error: no x");
  EXPECT_EQ(firstNvccError("nvcc warning : old\nnvcc fatal   : no sm_50\n"),
            "nvcc fatal   : no sm_50");
  EXPECT_EQ(firstNvccError("\nKilled\n"), "Killed");
}

TEST(NvccOutputTest, ReadsDependencies) {
  EXPECT_EQ(prerequisitesOf("a.cubin : a\\ b.cu \\\n    /c.h \\\n    d.h\n"),
            (std::vector<std::string>{"a b.cu", "/c.h", "d.h"}));
  EXPECT_TRUE(prerequisitesOf("").empty());
}

} // namespace clang::cuda_launch

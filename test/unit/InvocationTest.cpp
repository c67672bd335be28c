//===- InvocationTest.cpp - Reading the commands of nvcc and Clang --------===//

#include "Compilation/CommandParser.h"
#include "Compilation/ShellWords.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace clang::cuda_launch {
namespace {

using Strings = std::vector<std::string>;
using Versions = std::set<unsigned>;

class InvocationTest : public testing::Test {
protected:
  void addFile(StringRef Path, StringRef Text) {
    Files.addFile(Path, 0, MemoryBuffer::getMemBufferCopy(Text));
  }
  Expected<Invocation> tryParse(StringRef Command) {
    return parseCommand(splitWords(Command), "/build", Files);
  }
  Invocation parse(StringRef Command) { return cantFail(tryParse(Command)); }
  std::string flags(StringRef Command) {
    return join(parse(Command).Flags, " ");
  }

  vfs::InMemoryFileSystem Files;
};

TEST(SplitWordsTest, FollowsTheShell) {
  EXPECT_EQ(splitWords(R"( a\ b "c d"'e f' "" -DS=\"x\" )"),
            (Strings{"a b", "c de f", "", "-DS=\"x\""}));
  EXPECT_EQ(splitWords(R"("a\,b\"" 'c\d')"), (Strings{"a\\,b\"", "c\\d"}));
  EXPECT_EQ(splitWords("a \\\n b\r\n\"open"), (Strings{"a", "b", "open"}));
}

TEST_F(InvocationTest, ReadsTargetsInEverySpelling) {
  for (StringRef Options :
       {"-arch=sm_86", "-arch sm_86", "--gpu-architecture=compute_86",
        "-arch=sm_70 -arch=sm_86", "-code=sm_86 -arch=compute_80",
        "-gencode arch=compute_80,code=sm_86",
        "-gencode=arch=compute_86,code=\\\"sm_86,compute_86\\\"",
        "--generate-code=arch=compute_86,code=[compute_86,sm_86]",
        "--generate-code code=lto_86,arch=compute_86"})
    EXPECT_EQ(parse(("nvcc " + Options).str()).Targets, Versions{86})
        << Options.str();
  EXPECT_EQ(
      parse("nvcc -gencode arch=compute_90a,code=sm_90a -arch=sm_120f").Targets,
      (Versions{90, 120}));
}

TEST_F(InvocationTest, DoesNotGuessTargets) {
  for (StringRef Command : {"nvcc", "nvcc -arch=native", "nvcc -arch=sm_999"})
    EXPECT_EQ(parse(Command).Targets, Versions{});
  EXPECT_EQ(parse("nvcc -arch=all-major").MoreTargets,
            Invocation::Wildcard::Major);
}

TEST_F(InvocationTest, TranslatesThePreprocessor) {
  EXPECT_EQ(flags("nvcc -Ia,/b -I c -isystem=d -isystem e -isystem/f "
                  "--include-path=g -DA=1,B -D C -UD --std c++20"),
            "-I/build/a -I/b -I/build/c -isystem/build/d -isystem/build/e "
            "-isystem/f -I/build/g -DA=1 -DB -DC -UD -std=c++20");
  EXPECT_EQ(flags(R"(nvcc '-DA=1\,2' '-DS="x,y"')"), R"(-DA=1,2 -DS="x,y")");
  addFile("/build/here.h", "");
  EXPECT_EQ(flags("nvcc --pre-include here.h,cstdint"),
            "-include /build/here.h -include cstdint");
}

TEST_F(InvocationTest, DefinesWhatNvccDefines) {
  EXPECT_EQ(flags("nvcc -G -DKEPT"), "-D__CUDACC_DEBUG__ -DKEPT");
  EXPECT_EQ(flags("nvcc -rdc=true"), "-fgpu-rdc -D__CUDACC_RDC__");
  EXPECT_EQ(flags("nvcc -dc"), flags("nvcc -rdc true"));
  EXPECT_EQ(flags("nvcc -rdc=false"), "");
  EXPECT_EQ(flags("nvcc --default-stream per-thread"),
            "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

TEST_F(InvocationTest, KeepsOnlyHostOptionsThatAffectTheParse) {
  EXPECT_EQ(flags("nvcc -Xcompiler \"-Wall -DA -I inc -fno-gnu-unique\" "
                  "-Xcompiler=-fPIC,-DB,-mavx2 --compiler-options -fopenmp "
                  "-Wduplicated-cond -pthread"),
            "-DA -I/build/inc -DB -mavx2 -D_OPENMP=201511 -pthread");
}

TEST_F(InvocationTest, TellsInputsFromValues) {
  Invocation Parsed =
      parse("nvcc -ccbin g++ -Xptxas -v -Xcudafe -DNO -Werror all-warnings "
            "-t 0 -t4 -O3 -lineinfo -lcublas -L lib -MT out.cu -c a.cu -o b.cu "
            "--maxrregcount 32 -Xcompiler=stray.cu");
  EXPECT_EQ(Parsed.Inputs, Strings{"a.cu"});
  EXPECT_EQ(Parsed.Flags, Strings{});
}

TEST_F(InvocationTest, KnowsWhichFilesAreCuda) {
  EXPECT_TRUE(parse("nvcc").treatsAsCuda("a.cu"));
  EXPECT_FALSE(parse("nvcc").treatsAsCuda("a.cpp"));
  EXPECT_TRUE(parse("nvcc -x cu").treatsAsCuda("a.cpp"));
  EXPECT_FALSE(parse("nvcc -x cu").treatsAsCuda("a.o"));
  EXPECT_FALSE(parse("gcc -E -x c++").treatsAsCuda("a.cu"));
  EXPECT_TRUE(parse("nvcc -M a.cu").CompilesNothing);
  EXPECT_FALSE(parse("nvcc -MD a.cu").CompilesNothing);
}

TEST_F(InvocationTest, LooksBehindWrappers) {
  for (StringRef Wrapper :
       {"ccache", "env CXX=clang++ sccache", "cuda-launch-tidy --launcher"}) {
    Invocation Parsed =
        parse((Wrapper + " tools/nvcc -ccbin clang a.cu").str());
    EXPECT_EQ(Parsed.Compiler, "/build/tools/nvcc");
    EXPECT_EQ(Parsed.Inputs, Strings{"a.cu"});
  }
}

TEST_F(InvocationTest, ReadsFilesOfOptions) {
  addFile("/build/a.rsp", "\xEF\xBB\xBF-I\"/with space\"\r\n-optf b.rsp");
  addFile("/build/b.rsp", "-arch=sm_80");
  for (StringRef Command : {"nvcc --options-file a.rsp", "nvcc @a.rsp"}) {
    EXPECT_EQ(flags(Command), "-I/with space");
    EXPECT_EQ(parse(Command).Targets, Versions{80});
  }
}

TEST_F(InvocationTest, ReportsBadFilesOfOptions) {
  addFile("/build/loop.rsp", "-optf loop.rsp,loop.rsp");
  EXPECT_EQ(toString(tryParse("nvcc -optf loop.rsp").takeError()),
            "/build/loop.rsp: files of options include each other");
  EXPECT_TRUE(StringRef(toString(tryParse("nvcc -optf gone").takeError()))
                  .starts_with("/build/gone: cannot read"));
}

TEST_F(InvocationTest, ReadsClangCommands) {
  Invocation Parsed =
      parse("clang++-19 -x cuda --cuda-gpu-arch=sm_80 --offload-arch=sm_90 "
            "--cuda-path=/cuda --cuda-device-only -Wall -Werror -DP=1,2 -Iinc "
            "-Xclang -include-pch -Xclang x.pch -Xclang -foo -MD -MF a.d "
            "-fgpu-rdc -c a.cpp -o a.o");
  EXPECT_EQ(join(Parsed.Flags, " "),
            "-Wall -DP=1,2 -I/build/inc -Xclang -foo -fgpu-rdc");
  EXPECT_EQ(Parsed.Targets, (Versions{80, 90}));
  EXPECT_EQ(Parsed.ToolkitRoot, "/cuda");
  EXPECT_EQ(Parsed.Inputs, Strings{"a.cpp"});
  EXPECT_TRUE(Parsed.treatsAsCuda("a.cpp"));
}

TEST_F(InvocationTest, TakesUserFlagsInEitherSpelling) {
  Invocation Parsed = parse("nvcc -arch=sm_75 -DA");
  cantFail(addUserFlags(splitWords("-Werror -DP=1,2 -Iinc -lineinfo -fchar8_t "
                                   "-arch=sm_80 --cuda-gpu-arch=sm_90"),
                        "/home", Files, Parsed));
  EXPECT_EQ(join(Parsed.Flags, " "), "-DA -DP=1,2 -I/home/inc -fchar8_t");
  EXPECT_EQ(Parsed.Targets, (Versions{80, 90}));
  EXPECT_EQ(toString(addUserFlags({"a.cu"}, "/home", Files, Parsed)),
            "'a.cu' is not a compiler flag; name files before '--'");
}

} // namespace
} // namespace clang::cuda_launch

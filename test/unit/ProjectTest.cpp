//===- ProjectTest.cpp - Finding a project's files and commands -----------===//

#include "Compilation/ExportCommands.h"
#include "Compilation/LoadProject.h"
#include "Compilation/StandardLibrary.h"
#include "Compilation/StarterFiles.h"
#include "Compilation/Toolkit.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "gtest/gtest.h"
#include <cstdlib>

using namespace llvm;

namespace clang::cuda_launch {
namespace {

using Strings = std::vector<std::string>;

/// Runs in an empty folder, with a toolkit of empty headers.
class ProjectTest : public testing::Test {
protected:
  void SetUp() override {
    SmallString<128> Made;
    ASSERT_FALSE(sys::fs::createUniqueDirectory("cuda-launch-test", Made));
    ASSERT_FALSE(sys::fs::real_path(Made, Root));
    ASSERT_FALSE(sys::fs::set_current_path(Root));
    addToolkit("cuda", 13000);
    setenv("CUDA_PATH", path("cuda").c_str(), 1);
    setenv("XDG_CACHE_HOME", path("cache").c_str(), 1);
  }
  void TearDown() override { EXPECT_FALSE(sys::fs::remove_directories(Root)); }

  std::string path(const Twine &Name) const {
    return (Root + "/" + Name).str();
  }
  void write(const Twine &Name, StringRef Text = "") {
    ASSERT_FALSE(
        sys::fs::create_directories(sys::path::parent_path(path(Name))));
    std::error_code Failure;
    raw_fd_ostream(path(Name), Failure) << Text;
  }
  std::string read(StringRef Name) {
    auto Buffer = MemoryBuffer::getFile(Name);
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }
  void addToolkit(const Twine &Dir, unsigned Version) {
    write(Dir + "/include/cuda.h", "#define CUDA_VERSION " + utostr(Version));
    write(Dir + "/include/cuda_runtime.h");
    write(Dir + "/include/crt/host_config.h");
  }

  /// \p Text with the temporary folder left out of its paths.
  std::string shorten(StringRef Text) const {
    SmallVector<StringRef> Parts;
    Text.split(Parts, path(""));
    return join(Parts, "");
  }
  Project load(const ProjectRequest &Request) {
    return cantFail(loadProject(Request));
  }
  Project load(StringRef Path) { return load({{Path.str()}, "", {}}); }
  std::string errorFor(const ProjectRequest &Request) {
    return shorten(toString(loadProject(Request).takeError()));
  }
  Strings files(const Project &Loaded) const {
    Strings Names;
    for (const tooling::CompileCommand &Command : Loaded.Commands)
      Names.push_back(shorten(Command.Filename));
    return Names;
  }
  /// The flags of the only command that start with \p Prefix.
  Strings flags(const Project &Loaded, StringRef Prefix) const {
    EXPECT_EQ(Loaded.Commands.size(), 1U);
    Strings Found;
    for (StringRef Flag : Loaded.Commands.at(0).CommandLine)
      if (Flag.consume_front(Prefix))
        Found.push_back(shorten(Flag));
    return Found;
  }

  SmallString<128> Root;
};

TEST_F(ProjectTest, ReadsADatabaseAsPeopleSaveIt) {
  write("p/caf\xC3\xA9 one.cu");
  write("p/b.cpp");
  write("p/host.cpp");
  write("p/unbuilt.cu");
  ASSERT_FALSE(sys::fs::create_link(path("p"), path("link")));
  write("p/build-release/compile_commands.json",
        "\xEF\xBB\xBF[\r\n"
        R"({"directory": ".", "file": "../caf\u00e9 one.cu", "extra": 1,
            "command": "nvcc -O2 -c '../caf\u00e9 one.cu'"},
           {"directory": "../../link", "file": "caf\u00e9 one.cu",
            "arguments": ["ccache", "nvcc", "-c", "caf\u00e9 one.cu"]},
           {"directory": "..", "file": "b.cpp", "command": "nvcc -x cu b.cpp"},
           {"directory": "..", "file": "host.cpp", "command": "g++ host.cpp"},
           {"directory": "..", "file": "gone.cu", "command": "nvcc gone.cu"}])");
  for (StringRef Path : {"p", "link"}) {
    Project Loaded = load(Path);
    EXPECT_EQ(files(Loaded),
              (Strings{"p/b.cpp", "p/caf\xC3\xA9 one.cu", "p/unbuilt.cu"}));
    ASSERT_EQ(Loaded.Remarks.size(), 2U);
    EXPECT_EQ(shorten(Loaded.Remarks[1]),
              "skipped p/gone.cu: gone, but in "
              "p/build-release/compile_commands.json");
    EXPECT_EQ(
        shorten(Loaded.Remarks[0]).find("guessed the flags of p/unbuilt.cu"),
        0U);
  }
}

TEST_F(ProjectTest, KeepsCommandsThatDiffer) {
  write("a.cu");
  write("out/compile_commands.json",
        R"([{"directory": "..", "file": "a.cu", "command": "nvcc -DA a.cu"},
            {"directory": "..", "file": "a.cu", "command": "nvcc -DB a.cu"}])");
  EXPECT_EQ(files(load({{}, "out", {}})), (Strings{"a.cu", "a.cu"}));
}

TEST_F(ProjectTest, NamesTheCauseOfABrokenDatabase) {
  const std::pair<std::string, std::string> Cases[] = {
      {"[{", "is not valid JSON"},
      {"", "is not valid JSON"},
      {std::string("\xFF\xFE[\0]\0", 6), "is in UTF-16; save it as UTF-8"},
      {"{}", "is not an array"},
      {"[1]", "entry 1 is not an object"},
      {R"([{"command": "nvcc"}])", "entry 1 has no \"file\""},
      {R"([{"file": "a.cu"}])", "entry 1 has no \"command\""},
      {R"([{"file": "a.cu", "arguments": [1]}])", "entry 1 has \"arguments\""},
      {std::string(1000000, '['), "is nested too deeply"}};
  for (const auto &[Text, Cause] : Cases) {
    write("compile_commands.json", Text);
    std::string Message = errorFor({});
    EXPECT_EQ(Message.find("compile_commands.json: " + Cause), 0U) << Message;
    EXPECT_EQ(Message.find('\n'), std::string::npos);
  }
}

TEST_F(ProjectTest, NamesPathsThatAreMissing) {
  EXPECT_EQ(errorFor({{"no.cu"}, "", {}}), "no.cu: No such file or directory");
  EXPECT_EQ(errorFor({{}, "cuda", {}}).find("cuda: holds no compile_"), 0U);
}

TEST_F(ProjectTest, HandsOverTargetsAsNvccDoes) {
  write("a.cu");
  auto ListFor = [&](const Strings &Flags) {
    return flags(load({{"a.cu"}, "", Flags}), "-D__CUDA_ARCH_LIST__=");
  };
  EXPECT_EQ(ListFor({}), Strings{});
  EXPECT_EQ(ListFor({"-arch=compute_80", "-code=sm_90,sm_80"}),
            Strings{"800,900"});
  EXPECT_EQ(ListFor({"-arch=all-major"}),
            Strings{"750,800,900,1000,1100,1200"});
}

TEST_F(ProjectTest, AHeaderBorrowsTheNearestCommand) {
  for (StringRef Name : {"x/a.cu", "y/a.cu", "y/b.cu", "y/b.cuh"})
    write(Name);
  write("compile_commands.json",
        R"([{"file": "x/a.cu", "command": "nvcc -DFROM=xa x/a.cu"},
            {"file": "y/a.cu", "command": "nvcc -DFROM=ya y/a.cu"},
            {"file": "y/b.cu", "command": "nvcc -DFROM=yb y/b.cu"}])");
  EXPECT_EQ(flags(load("y/b.cuh"), "-DFROM="), Strings{"yb"});
}

TEST_F(ProjectTest, AHostFileKeepsItsOwnFlagsAndBorrowsTargets) {
  write("a.cu");
  write("b.c");
  write("compile_commands.json",
        R"([{"file": "a.cu", "command": "nvcc -arch=sm_80 -DFROM=a a.cu"},
            {"file": "b.c", "command": "gcc -std=c11 -DFROM=b b.c"}])");
  const Project Loaded = load("b.c");
  EXPECT_EQ(flags(Loaded, "-DFROM="), Strings{"b"});
  EXPECT_EQ(flags(Loaded, "-D__CUDA_ARCH_LIST__="), Strings{"800"});
  EXPECT_FALSE(is_contained(flags(Loaded, "-std="), "c11"));
}

TEST_F(ProjectTest, SkipsWhatGitIgnores) {
  for (StringRef Name : {"p/a.cu", "p/a.cuh", "p/out/b.cu", "p/.hidden/c.cu",
                         "p/x/CMakeFiles/d.cu", "p/headers/e.cuh"})
    write(Name);
  write("p/.gitignore", "out/\n");
  EXPECT_EQ(files(load("p")), (Strings{"p/a.cu", "p/out/b.cu"}));
  ErrorOr<std::string> Git = sys::findProgramByName("git");
  ASSERT_TRUE(Git);
  ASSERT_EQ(sys::ExecuteAndWait(*Git, {"git", "init", "-q", "p"}), 0);
  EXPECT_EQ(files(load("p")), Strings{"p/a.cu"});
  EXPECT_EQ(files(load("p/out")), Strings{"p/out/b.cu"});
  EXPECT_EQ(files(load("p/headers")), Strings{"p/headers/e.cuh"});
}

TEST_F(ProjectTest, GuessesOnlyTheIncludeFoldersThatAreNeeded) {
  write("p/one/main.cu", "#include <stdio.h>\r\n # include \"util.h\"\r\n");
  write("p/one/support/util.h", "#include <lib/api.h>\n#include \"util.h\"\n");
  write("p/other/util.h");
  write("p/vendor/lib/api.h");
  write("p/windows/stdio.h");
  EXPECT_EQ(flags(load("p"), "-iquote"), Strings{"p/one/support"});
  EXPECT_EQ(flags(load("p"), "-I"), Strings{"p/vendor"});
}

TEST_F(ProjectTest, LoadsTheCudaSourcesOfOneCommand) {
  write("a.cu");
  auto FilesOf = [&](const Strings &Command) {
    return files(cantFail(loadCommand(Command)));
  };
  EXPECT_EQ(FilesOf({"nvcc", "a.cu", "b.cpp", "c.o"}), Strings{"a.cu"});
  EXPECT_EQ(FilesOf({"nvcc", "-dlink", "c.o"}), Strings{});
  EXPECT_EQ(FilesOf({"nvcc", "-M", "a.cu"}), Strings{});
}

TEST_F(ProjectTest, PrefersTheToolkitOfTheCompiler) {
  addToolkit("conda/targets/x86_64-linux", 12090);
  write("conda/bin/nvcc");
  EXPECT_EQ(cantFail(findToolkit(path("conda/bin/nvcc"))).Version,
            VersionTuple(12, 9));
  EXPECT_EQ(cantFail(findToolkit("nvcc")).Version, VersionTuple(13, 0));
}

TEST_F(ProjectTest, PutsAToolkitTogetherFromWheels) {
  const std::string Wheels = "venv/lib/python3.12/site-packages/nvidia/";
  write(Wheels + "cuda_runtime/include/cuda.h", "#define CUDA_VERSION 12040");
  const PythonEnvironment Active{path("venv")};
  EXPECT_EQ(shorten(toString(toolkitInWheels(Active).takeError())),
            "venv has only some; get the rest with 'pip install "
            "nvidia-cuda-nvcc-cu12 nvidia-cuda-cccl-cu12'");

  write(Wheels + "cuda_cccl/include/nv/target");
  write(Wheels + "cuda_nvcc/include/crt/host_config.h");
  const Toolkit Found = cantFail(toolkitInWheels(Active));
  EXPECT_EQ(Found.Version, VersionTuple(12, 4));
  ASSERT_EQ(Found.IncludeDirs.size(), 3U);
  EXPECT_EQ(shorten(Found.IncludeDirs[0]), Wheels + "cuda_runtime/include");
}

TEST_F(ProjectTest, TakesTheNewestGccThatHasHeaders) {
  const std::string Arch = Triple(sys::getProcessTriple()).getArchName().str();
  const std::string Host = "usr/lib/gcc/" + Arch + "-linux-gnu/";
  const std::string Cross = "usr/lib/gcc/" + Arch + "-w64-mingw32/";
  for (const std::string &Gcc :
       {Host + "9", Host + "11", Host + "12", Cross + "13"})
    write(Gcc + "/crtbegin.o");
  for (StringRef Version : {"9", "11", "13"})
    write("usr/include/c++/" + Version + "/cmath");
  EXPECT_EQ(
      shorten(findStandardLibrary({"", path("none"), path("usr")}).GccDir),
      Host + "11");

  const std::string Conda = "env/lib/gcc/" + Arch + "-conda-linux-gnu/8.5.0";
  write(Conda + "/crtbegin.o");
  write(Conda + "/include/c++/cmath");
  EXPECT_EQ(shorten(findStandardLibrary({path("env"), path("usr")}).GccDir),
            Conda);
}

TEST(StandardLibrary, GivesWayToTheFlagsOfTheCommand) {
  const StandardLibrary Found{"/gcc", "/root"};
  const std::vector<std::string> Both = {"--gcc-install-dir=/gcc",
                                         "--sysroot=/root"};
  EXPECT_EQ(Found.flags({"-DX"}), Both);
  for (const char *Flag : {"--gcc-toolchain=/opt", "--sysroot=/", "-target"})
    EXPECT_TRUE(Found.flags({Flag}).empty()) << Flag;
}

TEST_F(ProjectTest, SaysHowToGetAToolkit) {
  write("a.cu");
  setenv("CUDA_PATH", path("nothing").c_str(), 1);
  EXPECT_EQ(errorFor({}).find("nothing: holds no CUDA Toolkit headers; set"),
            0U);
}

TEST_F(ProjectTest, WritesOutTheBuiltInHeader) {
  write("a.cu");
  Strings Command = load("a.cu").Commands.at(0).CommandLine;
  std::string Header = *std::next(find(Command, "-include"));
  EXPECT_EQ(shorten(Header).find("cache/"), 0U);
  EXPECT_NE(read(Header).find("__CUDACC_VER_MAJOR__"), std::string::npos);
}

TEST_F(ProjectTest, ExportsButNotOverTheOriginal) {
  write("a.cu");
  write("build/compile_commands.json",
        R"([{"file": "../a.cu", "command": "nvcc -DQ=\\\"q\\\" ../a.cu"}])");
  Project Loaded = load(".");
  EXPECT_NE(toString(exportCompileCommands(Loaded, "build").takeError()), "");
  std::string Text = read(cantFail(exportCompileCommands(Loaded, "new/dir")));
  EXPECT_NE(Text.find(R"("-DQ=\"q\"")"), std::string::npos);
  EXPECT_EQ(Text.find("-resource-dir"), std::string::npos);
}

TEST_F(ProjectTest, StarterFilesOverwriteNothing) {
  write("compile_flags.txt", "mine");
  std::vector<StarterFile> Files = cantFail(writeStarterFiles(Root));
  ASSERT_EQ(Files.size(), 2U);
  EXPECT_TRUE(Files[0].Written);
  EXPECT_NE(read(".clang-tidy").find("cuda-launch-*"), std::string::npos);
  EXPECT_FALSE(Files[1].Written);
  EXPECT_EQ(read("compile_flags.txt"), "mine");
}

} // namespace
} // namespace clang::cuda_launch

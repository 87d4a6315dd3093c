// A full disk, a killed process and a lack of memory each leave old files whole, and nothing else behind.
#include "cli/command_test.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

namespace sunder::cli_test {
namespace {

namespace fs = std::filesystem;

/// Each command that writes. Its first output is out/cube.glb or out/cube.sunder.
const std::vector<Words> writing_commands{{"shatter", "cube.obj", "-o", "out/cube.glb"},
                                          {"shatter", "cube.obj", "more/cube.obj", "-o", "out"},
                                          {"bake", "cube.obj", "-o", "out/cube.sunder"},
                                          {"play", "script.json", "-o", "out/cube.glb"}};

class Scarcity : public CommandTest {
protected:
    void SetUp() override {
        write("cube.obj", cube_obj);
        write("more/cube.obj", cube_obj);
        write("script.json", R"({"model": "cube.obj", "events": []})");
        write_old_outputs();
    }

    void write_old_outputs() const {
        fs::remove_all(folder() / "out");
        write("out/cube.glb", "old");
        write("out/cube.sunder", "old");
    }

    void expect_only_old_outputs() const {
        EXPECT_THAT(files("out"), testing::ElementsAre("cube.glb", "cube.sunder"));
        EXPECT_TRUE(read("out/cube.glb") == "old");
        EXPECT_TRUE(read("out/cube.sunder") == "old");
    }
};

TEST_F(Scarcity, AFullDiskFailsEachWrite) {
    for (const Words& command : writing_commands) {
        SCOPED_TRACE(testing::PrintToString(command));
        const Finished finished = run_limited("-f 2", command);
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, testing::MatchesRegex("(sunder: out/cube[^\n]+: cannot be written: [^\n]+\n)+"));
        expect_only_old_outputs();
    }
}

TEST_F(Scarcity, AReplacedFileKeepsItsPermissions) {
    fs::permissions(folder() / "out/cube.glb", fs::perms::owner_read | fs::perms::owner_write);
    report(writing_commands.front());
    EXPECT_EQ(fragment_nodes(read_glb("out/cube.glb")).size(), 32);
    EXPECT_EQ(fs::status(folder() / "out/cube.glb").permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_THAT(files("out"), testing::ElementsAre("cube.glb", "cube.sunder"));
}

class MemoryCap : public Scarcity {
protected:
    void SetUp() override {
        Scarcity::SetUp();
        if (run_limited(cap, {"--version"}).status != 0) GTEST_SKIP() << "this build cannot start under a cap";
    }

    const std::string cap = "-v 131072";
    const Words too_much{"--pieces", "1000000", "--min-fraction", "0", "--threads", "3"};
};

TEST_F(MemoryCap, EndsABakeOnAnyThreadWithOneLine) {
    for (Words command : {writing_commands[0], writing_commands[2]}) {
        command.insert(command.end(), too_much.begin(), too_much.end());
        command.emplace_back("--json");
        const Finished finished = run_limited(cap, command);
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, testing::MatchesRegex("sunder: cube.obj: out of memory[^\n]+\n"));
        EXPECT_EQ("sunder: " + Json::parse(finished.out).at("error").get<std::string>() + '\n', finished.err);
        expect_only_old_outputs();
    }
}

TEST_F(MemoryCap, FailsOneModelOfABatch) {
    fs::resize_file(folder() / "cube.obj", 1U << 30U);
    const Finished finished = run_limited(cap, {"shatter", "cube.obj", "builtin:bust", "-o", "new", "--threads", "1"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, testing::MatchesRegex("sunder: cube.obj: out of memory[^\n]+\n"));
    EXPECT_THAT(files("new"), testing::ElementsAre("bust.glb"));
}

TEST_F(MemoryCap, LeavesNoRoomForManyThreads) {
    const Finished finished = run_limited(cap, {"inspect", "cube.obj", "--threads", "200"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, testing::MatchesRegex("sunder: cube.obj: [^\n]+ --threads\n"));
}

#ifdef O_TMPFILE

fs::path proc_folder(pid_t process) {
    return fs::path("/proc") / std::to_string(process);
}

/// T if it is stopped, and Z if it has ended.
char state_of(pid_t process) {
    const std::string line = tools::read_file(proc_folder(process) / "stat");
    return line.empty() ? 'Z' : line.at(line.rfind(')') + 2);
}

void wait_for_state(pid_t process, char state) {
    while (state_of(process) != state && state_of(process) != 'Z') {
        std::this_thread::yield();
    }
}

/// A batch does its work in a child.
pid_t worker_of(pid_t process) {
    pid_t child = 0;
    std::ifstream(proc_folder(process) / "task" / std::to_string(process) / "children") >> child;
    return child > 0 ? child : process;
}

/// Whether the process has begun a file in `folder`, and has not yet given it a name.
bool is_writing(pid_t process, const fs::path& folder) {
    std::error_code error;
    for (fs::directory_iterator entry(proc_folder(process) / "fd", error); entry != end(entry);
         entry.increment(error)) {
        const bool is_there = fs::read_symlink(*entry, error).parent_path() == folder;
        if (is_there && fs::hard_link_count(*entry, error) == 0) return true;
    }
    return false;
}

class Killed : public Scarcity {
protected:
    /// A long texture makes the write last long enough to be caught.
    void SetUp() override {
        Scarcity::SetUp();
        const int probe = open(folder().path().c_str(), O_TMPFILE | O_WRONLY, 0600);
        if (probe < 0) GTEST_SKIP() << "this file system has no unnamed files";
        close(probe);

        write_cubes("cube.gltf", R"([{"mesh": 0}])");
        Json gltf = Json::parse(read("cube.gltf"));
        gltf["images"][0]["uri"] = "long.webp";
        write("cube.gltf", gltf.dump());
        write("long.webp", "RIFF....WEBP");
        fs::resize_file(folder() / "long.webp", 32U << 20U);
        write("script.json", R"({"model": "cube.gltf", "events": []})");
    }

    pid_t start(Words words) const {
        words.insert(words.begin(), SUNDER_BINARY);
        std::vector<char*> pointers(words.size() + 1);
        std::transform(words.begin(), words.end(), pointers.begin(), [](std::string& word) { return word.data(); });
        const pid_t process = fork();
        if (process < 0) throw std::runtime_error("no process can be started");
        if (process > 0) return process;
        if (chdir(folder().path().c_str()) == 0) execv(SUNDER_BINARY, pointers.data());
        _exit(EXIT_FAILURE);
    }

    /// Returns false if the write was over before the kill.
    bool kill_during_write(const Words& command) const {
        const fs::path out = fs::canonical(folder() / "out");
        const pid_t process = start(command);
        pid_t worker = process;
        while (state_of(process) != 'Z' && !is_writing(worker, out)) {
            std::this_thread::sleep_for(std::chrono::microseconds(200));
            worker = worker_of(process);
        }
        kill(worker, SIGSTOP);
        wait_for_state(worker, 'T');
        const bool is_first_write = is_writing(worker, out) && fs::file_size(out / "cube.glb") == 3;
        kill(process, SIGKILL);
        waitpid(process, nullptr, 0);
        wait_for_state(worker, 'Z');
        return is_first_write;
    }
};

TEST_F(Killed, DuringAWriteLeavesOnlyTheOldFile) {
    for (Words command : writing_commands) {
        std::replace(command.begin(), command.end(), std::string("cube.obj"), std::string("cube.gltf"));
        SCOPED_TRACE(testing::PrintToString(command));
        bool is_caught = false;
        for (int attempt = 0; attempt < 50 && !is_caught; ++attempt) {
            write_old_outputs();
            is_caught = kill_during_write(command);
        }
        ASSERT_TRUE(is_caught);
        expect_only_old_outputs();
    }
}

#endif

}  // namespace
}  // namespace sunder::cli_test

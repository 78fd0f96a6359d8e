// Builds a program's kernels, in parallel and through the cache.
#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "runtime/compiler/kernel_settings.hpp"
#include "runtime/compiler/older_uses.hpp"

namespace tensim {

class Toolchain;

struct CompilerOptions {
    std::filesystem::path cache_folder{};  // By default TENSIM_CACHE_DIR, or else `tensim` among the user's caches.
    unsigned threads = 0;                  // By default, all of the host's.
    const std::atomic<bool>* cancel = nullptr;
};

struct BuiltKernel {
    std::shared_ptr<const KernelImage> image;
    std::filesystem::path elf;
    std::vector<OlderUse> older_uses{};
};

// What each of a core's processors runs. The three compute threads often share one build.
using KernelBuilds = std::array<std::optional<BuiltKernel>, p150::kRiscsPerCore>;

class Compiler {
public:
    explicit Compiler(CompilerOptions options = {});
    Compiler(const Compiler&) = delete;
    Compiler& operator=(const Compiler&) = delete;
    ~Compiler();

    // The requests are in the order of their indices. Throws `Error` for the first kernel that fails.
    // Even then, `files` gains the user's sources and headers that were read.
    std::vector<KernelBuilds> build(std::span<const BuildRequest> kernels,
                                    std::set<std::filesystem::path>* files = nullptr);

    // A file in the cache that holds a kernel which was given as text.
    [[nodiscard]] std::filesystem::path source_file(std::string_view code) const;

    // How clangd should read a kernel, given a file that holds its `settings_header`.
    std::vector<std::string> editor_command(const BuildRequest& request, const std::filesystem::path& settings);

    [[nodiscard]] const std::filesystem::path& cache_folder() const { return options_.cache_folder; }

    // Where code lies that is not the user's.
    std::vector<std::filesystem::path> system_folders();

    // How many ELF files were built and not found in the cache.
    [[nodiscard]] size_t builds() const { return builds_; }

private:
    struct Job;

    Toolchain& toolchain();
    void run(std::vector<Job>& jobs);
    void compile(Job& job);
    static void add_per_thread(BuildRequest request, std::vector<Job>& jobs);
    static std::vector<Job> take_results(const std::vector<Job>& jobs, std::vector<KernelBuilds>& builds);

    CompilerOptions options_;
    std::unique_ptr<Toolchain> toolchain_;
    size_t builds_ = 0;
};

}  // namespace tensim

#include "runtime/compiler/compiler.hpp"

#include <fmt/format.h>

#include <exception>
#include <thread>
#include <utility>
// Boost 1.74 needs <utility> first.
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

#include "runtime/base/files.hpp"
#include "runtime/compiler/build_errors.hpp"
#include "runtime/compiler/elf.hpp"
#include "runtime/compiler/sources.hpp"
#include "runtime/compiler/toolchain.hpp"

namespace tensim {
namespace {

constexpr std::string_view kPerThreadTag = "per-thread";
constexpr uint64_t kMaxOutputBytes = uint64_t{256} << 20;

bool is_compute(const BuildRequest& request) { return std::holds_alternative<ComputeConfig>(request.kernel->config); }

BuiltKernel load(const Artifact& elf, const fs::path& source) {
    try {
        return {std::make_shared<KernelImage>(load_elf(read_file(elf.path, kMaxOutputBytes))), elf.path};
    } catch (const BadInput& error) {
        throw Error({std::string(kind::kCompileError),
                     Severity::Error,
                     fmt::format("{} cannot be loaded: {}", shown(source), error.what()),
                     {{source}}});
    }
}

Error cache_error(const BadInput& cause, const fs::path& folder) {
    return {kind::kEnvironment, fmt::format("cannot build kernels: {}", cause.what()),
            fmt::format("the cache is {}; set TENSIM_CACHE_DIR to use another folder", folder.string())};
}

}  // namespace

struct Compiler::Job {
    BuildRequest request;
    std::string key{};
    std::optional<Artifact> elf{};
    std::exception_ptr failure{};
    bool tells_threads_apart = false;
    std::vector<fs::path> files{};
};

Compiler::Compiler(CompilerOptions options) : options_(std::move(options)) {
    if (options_.cache_folder.empty()) {
        const std::optional<std::string> chosen = platform::environment("TENSIM_CACHE_DIR");
        options_.cache_folder = chosen ? fs::path(*chosen) : platform::user_cache_folder() / "tensim";
    }
    options_.cache_folder = fs::absolute(options_.cache_folder).lexically_normal();
    if (options_.threads == 0) {
        options_.threads = std::max(std::thread::hardware_concurrency(), 1U);
    }
}

Compiler::~Compiler() = default;

Toolchain& Compiler::toolchain() {
    if (!toolchain_) {
        toolchain_ = std::make_unique<Toolchain>(BuildCache(options_.cache_folder), options_.cancel);
    }
    return *toolchain_;
}

std::vector<fs::path> Compiler::system_folders() { return toolchain().system_folders(); }

fs::path Compiler::source_file(std::string_view code) const try {
    const std::string hash = hash_of(code);
    fs::path file = options_.cache_folder / "sources" / hash / "source_code.cpp";
    if (dependency_on(file).hash != hash) {
        write_file(file, {code});
    }
    return file;
} catch (const BadInput& error) {
    throw cache_error(error, options_.cache_folder);
}

Command Compiler::editor_command(const BuildRequest& request, const fs::path& settings) {
    Command command = compiler_flags(request);
    command.insert(command.begin(), {"-include", settings.string()});
    return toolchain().editor_command(command);
}

void Compiler::compile(Job& job) {
    const KernelSpec& kernel = *job.request.kernel;
    const BuildCache cache(options_.cache_folder);
    const ScratchFolder scratch(cache.scratch());
    const fs::path settings = scratch.path() / "settings.h";
    const fs::path header_list = scratch.path() / "headers.txt";
    const fs::path object = scratch.path() / "kernel.o";
    const fs::path elf = scratch.path() / "kernel.elf";
    write_file(settings, {settings_header(job.request)});
    write_file(header_list, {});
    const auto started = std::chrono::system_clock::now();

    Command command = compiler_flags(job.request);
    command.insert(command.end(), {"-include", settings.string(), "-Xclang", "-sys-header-deps", "-Xclang",
                                   "-header-include-file", "-Xclang", header_list.string(), "-o", object.string()});
    platform::ProcessResult result = toolchain_->compile(command);
    const Sources sources = inspect_sources(kernel, read_file(header_list, kMaxOutputBytes), *toolchain_, started);
    job.tells_threads_apart = sources.tell_threads_apart;
    for (const Dependency& dependency : sources.dependencies) {
        if (!dependency.hash.empty()) {
            job.files.push_back(dependency.path);
        }
    }
    if (sources.foreign_header) {
        throw Error(refuse_header(kernel.source, *sources.foreign_header));
    }
    if (result.end == platform::ProcessResult::End::Succeeded) {
        command = linker_flags(job.request);
        command.insert(command.end(), {object.string(), "-o", elf.string()});
        result = toolchain_->link(command);
    }
    if (result.end != platform::ProcessResult::End::Succeeded) {
        throw Error(blame_arguments(describe_build_failure(kernel.source, result.output, toolchain_->system_folders()),
                                    kernel));
    }
    job.elf = cache.keep({elf, sources.tell_threads_apart ? std::string(kPerThreadTag) : ""});
    if (sources.cacheable) {
        cache.remember(job.key, *job.elf, sources.dependencies);
    }
}

void Compiler::run(std::vector<Job>& jobs) {
    std::vector<Job*> misses;
    for (Job& job : jobs) {
        job.key = hash_of(Command{toolchain().identity(), settings_header(job.request),
                                  hash_of(compiler_flags(job.request)), hash_of(linker_flags(job.request))});
        job.elf = BuildCache(options_.cache_folder).find(job.key);
        job.tells_threads_apart = job.elf && job.elf->tag == kPerThreadTag;
        if (job.elf) {
            job.files = job.elf->files;
        } else {
            misses.push_back(&job);
        }
    }
    if (misses.empty()) {
        return;
    }
    builds_ += misses.size();
    toolchain().prepare();
    boost::asio::thread_pool pool(std::min<size_t>(options_.threads, misses.size()));
    for (Job* job : misses) {
        boost::asio::post(pool, [this, job] {
            try {
                compile(*job);
            } catch (...) {
                job->failure = std::current_exception();
            }
        });
    }
    pool.join();
}

std::vector<KernelBuilds> Compiler::build(std::span<const BuildRequest> kernels, std::set<fs::path>* files) try {
    std::vector<KernelBuilds> builds(kernels.size());
    std::vector<Job> jobs;
    const auto add_per_thread = [&jobs](BuildRequest request) {
        for (const Risc thread : processors_of(*request.kernel)) {
            request.thread = thread;
            jobs.push_back({request});
        }
    };
    for (const BuildRequest& request : kernels) {
        is_compute(request) && tells_threads_apart(*request.kernel) ? add_per_thread(request)
                                                                    : jobs.push_back({request});
    }
    // A header may tell the threads apart too, which shows only after the first round.
    while (!jobs.empty()) {
        run(jobs);
        for (size_t i = 0; files != nullptr && i < jobs.size(); ++i) {
            files->insert(jobs[i].files.begin(), jobs[i].files.end());
        }
        for (const Job& job : std::exchange(jobs, {})) {
            const BuildRequest& request = job.request;
            if (is_compute(request) && !request.thread && job.tells_threads_apart) {
                add_per_thread(request);
                continue;
            }
            if (!job.elf || job.failure) {
                std::rethrow_exception(job.failure);
            }
            const BuiltKernel built = load(*job.elf, request.kernel->source);
            for (const Risc risc : request.thread ? std::vector{*request.thread} : processors_of(*request.kernel)) {
                builds.at(request.index)[static_cast<size_t>(risc)] = built;
            }
        }
    }
    return builds;
} catch (const BadInput& error) {
    throw cache_error(error, options_.cache_folder);
}

}  // namespace tensim

#include "runtime/compiler/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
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
#include "runtime/compiler/translation.hpp"

namespace tensim {
namespace {

// An artifact's tag has these in its first line, and then the uses of older spellings.
constexpr std::string_view kPerThreadTag = "per-thread ";
constexpr std::string_view kOlderTag = "older ";
constexpr uint64_t kMaxOutputBytes = uint64_t{256} << 20;

bool is_compute(const BuildRequest& request) { return std::holds_alternative<ComputeConfig>(request.kernel->config); }

BuiltKernel load(const Artifact& elf, const fs::path& source) {
    try {
        return {std::make_shared<KernelImage>(load_elf(read_file(elf.path, kMaxOutputBytes))), elf.path,
                older_uses_from(elf.tag)};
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
    bool older = false;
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
    const BuildCache cache(options_.cache_folder);
    const ScratchFolder scratch(cache.scratch());
    const Translation translation(job.request, *toolchain_, scratch.path());
    const Sources& sources = translation.sources();
    job.tells_threads_apart = sources.tell_threads_apart;
    job.older = translation.is_older();
    for (const Dependency& dependency : sources.dependencies) {
        if (!dependency.hash.empty()) {
            job.files.push_back(dependency.path);
        }
    }
    const fs::path elf = scratch.path() / "kernel.elf";
    Command command = linker_flags(job.request);
    command.insert(command.end(), {translation.accepted_object().string(), "-o", elf.string()});
    if (const platform::ProcessResult result = toolchain_->link(command);
        result.end != platform::ProcessResult::End::Succeeded) {
        const KernelSpec& kernel = *job.request.kernel;
        throw Error(blame_arguments(describe_build_failure(kernel.source, result.output, toolchain_->system_folders()),
                                    kernel));
    }
    const std::string tag = fmt::format("{}{}\n{}", job.tells_threads_apart ? kPerThreadTag : "",
                                        job.older ? kOlderTag : "", to_text(translation.older_uses()));
    job.elf = cache.keep({elf, tag});
    if (sources.cacheable) {
        cache.remember(job.key, *job.elf, sources.dependencies);
    }
}

void Compiler::run(std::vector<Job>& jobs) {
    std::vector<Job*> misses;
    for (Job& job : jobs) {
        job.key = hash_of(Command{toolchain().identity(), settings_header(job.request),
                                  job.request.older ? "older" : "", job.request.strict ? "strict" : "",
                                  hash_of(compiler_flags(job.request)), hash_of(linker_flags(job.request))});
        job.elf = BuildCache(options_.cache_folder).find(job.key);
        if (job.elf) {
            const std::string flags = job.elf->tag.substr(0, job.elf->tag.find('\n'));
            job.tells_threads_apart = flags.starts_with(kPerThreadTag);
            job.older = flags.ends_with(kOlderTag);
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

// A header may tell the threads apart, and one thread may need the older headers, which then all must have.
// Both show only after a round of builds.
std::vector<Compiler::Job> Compiler::take_results(const std::vector<Job>& jobs, std::vector<KernelBuilds>& builds) {
    std::vector<Job> again;
    for (const Job& job : jobs) {
        BuildRequest request = job.request;
        request.older = !request.strict && std::ranges::any_of(jobs, [&](const Job& other) {
            return other.request.index == request.index && other.older;
        });
        if (is_compute(request) && !request.thread && job.tells_threads_apart) {
            add_per_thread(request, again);
        } else if (request.older && !job.older) {
            again.push_back({request});
        } else if (!job.elf || job.failure) {
            std::rethrow_exception(job.failure);
        } else {
            const BuiltKernel built = load(*job.elf, request.kernel->source);
            for (const Risc risc : request.thread ? std::vector{*request.thread} : processors_of(*request.kernel)) {
                builds.at(request.index)[static_cast<size_t>(risc)] = built;
            }
        }
    }
    return again;
}

void Compiler::add_per_thread(BuildRequest request, std::vector<Job>& jobs) {
    for (const Risc thread : processors_of(*request.kernel)) {
        request.thread = thread;
        jobs.push_back({request});
    }
}

std::vector<KernelBuilds> Compiler::build(std::span<const BuildRequest> kernels, std::set<fs::path>* files) try {
    std::vector<KernelBuilds> builds(kernels.size());
    std::vector<Job> jobs;
    for (const BuildRequest& request : kernels) {
        is_compute(request) && tells_threads_apart(*request.kernel) ? add_per_thread(request, jobs)
                                                                    : jobs.push_back({request});
    }
    while (!jobs.empty()) {
        run(jobs);
        for (size_t i = 0; files != nullptr && i < jobs.size(); ++i) {
            files->insert(jobs[i].files.begin(), jobs[i].files.end());
        }
        jobs = take_results(jobs, builds);
    }
    return builds;
} catch (const BadInput& error) {
    throw cache_error(error, options_.cache_folder);
}

}  // namespace tensim

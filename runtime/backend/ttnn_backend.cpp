#include "runtime/backend/ttnn_backend.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "runtime/base/host_files.hpp"
#include "runtime/base/text.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/platform/platform.hpp"
#include "runtime/tensor/npy.hpp"

namespace tensim {
namespace {

using End = platform::ProcessResult::End;

// A larger tensor without `data` or `expect` is taken for scratch space, and is copied neither way.
constexpr uint64_t kMaxJunkElements = uint64_t{64} << 20;

std::string last_lines(std::string_view output) {
    constexpr size_t kShown = 12;
    const std::vector<std::string_view> lines = split(output, "\n");
    return fmt::format("{}", fmt::join(std::span(lines).last(std::min(lines.size(), kShown)), "\n"));
}

void refuse_declared_faults(const LaunchFile& file) {
    for (const DeclaredDiagnostic& declared : file.diagnostics) {
        if (declared.severity == Severity::Error) {
            throw Error(kind::kUnsupported,
                        fmt::format("the case declares error[{}]: ttnn cannot report that, and it could hang a card",
                                    declared.kind));
        }
    }
}

void read_bands(const fs::path& file, const Paging& paging, const BandHandler& use) {
    NpyReader reader(file, paging);
    for_each_band(paging, [&](const Band& band, uint32_t /*first_page*/, uint32_t /*end_page*/) {
        reader.read(band);
        use(band);
    });
}

}  // namespace

TtnnBackend::TtnnBackend(TtnnOptions options) : options_(options) {
    const std::optional<platform::PythonPackage> ttnn = platform::find_package("ttnn");
    if (!ttnn) {
        std::string asked;
        for (const fs::path& python : platform::pythons()) {
            asked += (asked.empty() ? "" : " or ") + python.string();
        }
        throw Error(kind::kEnvironment,
                    "Tenstorrent's ttnn is not installed" + (asked.empty() ? ": no Python was found" : " for " + asked),
                    std::string(kHowToGetTtnn));
    }
    python_ = ttnn->python;
}

fs::path TtnnBackend::file_of(const LaunchTensor& tensor, std::string_view stage) const {
    return scratch_->path() / fmt::format("{}.{}.npy", tensor.tensor.id, stage);
}

// A tensor without `data` gets the model's junk, so that what an earlier run left on a card cannot pass for a result.
std::string TtnnBackend::job_for(const fs::path& path, const LaunchFile& file, Device& device) const {
    nlohmann::json job{{"case", fs::canonical(path).string()}, {"tensors", nlohmann::json::object()}};
    for (const LaunchTensor& tensor : file.tensors) {
        const Paging& paging = tensor.tensor.paging;
        nlohmann::json& files = job["tensors"][tensor.name] = nlohmann::json::object();
        if (!tensor.data && !tensor.expect && paging.elements() > kMaxJunkElements) {
            continue;
        }
        const auto fill = [&](const BandHandler& use) {
            tensor.data ? read_bands(*tensor.data, paging, use) : device.read(tensor.tensor, use);
        };
        save_npy(file_of(tensor, "before"), paging.spec().format, paging.spec().shape, gather_bands(paging, fill));
        files["before"] = file_of(tensor, "before").string();
        if (options_.every_tensor || tensor.expect || !tensor.data) {
            files["after"] = file_of(tensor, "after").string();
        }
    }
    return job.dump();
}

std::optional<Diagnostic> TtnnBackend::run(const fs::path& path, const LaunchFile& file, Device& device) {
    refuse_declared_faults(file);
    scratch_ = std::make_unique<ScratchFolder>(fs::temp_directory_path());
    const fs::path& folder = scratch_->path();
    fs::permissions(folder, fs::perms::owner_all);
    write_file(folder / "job.json", {job_for(path, file, device)});
    write_file(folder / "ttnn_worker.py", {host_file("backend/ttnn_worker.py")});
    const platform::ProcessResult result = platform::run_process(
        {python_.string(), (folder / "ttnn_worker.py").string()}, options_.time_limit, options_.cancel);
    if (platform::environment("TT_METAL_DPRINT_CORES")) {
        fmt::print("{}", printable(result.output));
    }
    const auto stopped = [&](std::string_view kind, const std::string& message, std::string help) {
        return Diagnostic{std::string(kind), Severity::Error, message, {{path}}, std::move(help)};
    };
    if (result.end == End::Cancelled) {
        return stopped(kind::kInterrupted, "interrupted while ttnn was running", "");
    }
    if (result.end == End::TimedOut) {
        return stopped(kind::kBackendFailed, fmt::format("ttnn had not ended after {} s", options_.time_limit.count()),
                       "--timeout sets the limit. `tensim run` finds deadlocks. A card may now need `tt-smi -r`");
    }
    if (fs::exists(folder / "refusal.json")) {
        const auto refusal = nlohmann::json::parse(read_file(folder / "refusal.json", kMaxLaunchFileBytes));
        const std::string kind = refusal.at("kind");
        throw Error(stopped(kind, refusal.at("message"), std::string(kind == kind::kEnvironment ? kHowToGetTtnn : "")));
    }
    if (!fs::exists(folder / "opened")) {
        throw Error(kind::kEnvironment, "ttnn ended before it had opened a device:\n" + last_lines(result.output),
                    std::string(kHowToGetTtnn));
    }
    if (!fs::exists(folder / "finished")) {
        return stopped(kind::kBackendFailed, "ttnn ended before the case did:\n" + last_lines(result.output), "");
    }
    return std::nullopt;
}

void TtnnBackend::read(const LaunchTensor& tensor, const BandHandler& use) {
    if (!fs::exists(file_of(tensor, "before"))) {
        throw BadInput(
            "tensors." + tensor.name,
            fmt::format("without `data` or `expect`, a tensor of more than {} elements is not read from ttnn",
                        kMaxJunkElements));
    }
    read_bands(file_of(tensor, "after"), tensor.tensor.paging, use);
}

}  // namespace tensim

#include "runtime/device/capture/capture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "runtime/base/files.hpp"
#include "runtime/compiler/cache.hpp"
#include "runtime/device/capture/copy_sources.hpp"
#include "runtime/device/capture/describe.hpp"
#include "runtime/platform/platform.hpp"
#include "runtime/tensor/npy.hpp"

namespace tensim {
namespace {

using Bytes = std::vector<uint8_t>;

// Making a folder is atomic, so processes that share `parent` never share a number.
fs::path claim_folder(const fs::path& parent) {
    static std::mutex mutex;
    static std::map<fs::path, uint64_t> last;
    const std::lock_guard lock(mutex);
    fs::create_directories(parent);
    for (uint64_t& number = last[parent];;) {
        if (fs::path folder = parent / fmt::format("launch-{:04}", ++number); fs::create_directory(folder)) {
            return folder;
        }
    }
}

Bytes elements_of(Device& device, const Tensor& tensor) {
    return gather_bands(tensor.paging, [&](const BandHandler& use) { device.read(tensor, use); });
}

// Which pages hold data. The others hold junk, or what an earlier owner of the address left, which is undefined.
struct Contents {
    std::vector<bool> written;
    bool any_stale = false;
    bool all_defined = true;

    [[nodiscard]] bool any_written() const { return std::ranges::count(written, true) != 0; }
    [[nodiscard]] bool all_written() const { return std::ranges::count(written, false) == 0; }
};

Contents contents_of(Device& device, undefined::Shadow& shadow, const Tensor& tensor) {
    Contents contents;
    Memories untouched(device.grid());
    Bytes page(tensor.paging.page_bytes());
    Bytes junk(page.size());
    std::vector<undefined::Tag> tags(page.size());
    for (uint32_t index = 0; index < tensor.paging.pages(); ++index) {
        const Paging::Home home = tensor.paging.home_of(index);
        device.read_memory(home.node, tensor.address + home.offset, page);
        untouched.read(home.node, tensor.address + home.offset, junk);
        shadow.read(home.node, tensor.address + home.offset, tags);
        const auto defined = std::ranges::count(tags, undefined::kDefined);
        contents.written.push_back(page != junk && defined != 0);
        contents.any_stale = contents.any_stale || (page != junk && defined == 0);
        contents.all_defined = contents.all_defined && defined == std::ssize(tags);
    }
    return contents;
}

// The other pages are given the junk that a replay starts with, so that they stay undefined there.
Bytes written_pages(Device& device, const Tensor& tensor, const Contents& contents) {
    Memories untouched(device.grid());
    Bytes stored(host_bytes_of(stored_form(tensor.paging)));
    device.read_stored(tensor, 0, stored);
    const size_t size = tensor.paging.page_bytes();
    for (uint32_t index = 0; index < tensor.paging.pages(); ++index) {
        if (!contents.written[index]) {
            const Paging::Home home = tensor.paging.home_of(index);
            untouched.read(home.node, tensor.address + home.offset, std::span(stored).subspan(index * size, size));
        }
    }
    return stored;
}

// Not so if the padding is not zero, or if block floats are not as the host would have written them.
bool elements_give_pages(Device& device, const Tensor& tensor) {
    bool same = true;
    Bytes page(tensor.paging.page_bytes());
    Bytes again(page.size());
    for_each_band(tensor.paging, [&](const Band& band, uint32_t first_page, uint32_t end_page) {
        for (uint32_t index = first_page; same && index < end_page; ++index) {
            device.read_stored(tensor, uint64_t{index} * page.size(), page);
            decode_page(tensor.paging, index, page, band);
            encode_page(tensor.paging, index, band, again);
            same = page == again;
        }
    });
    return same;
}

// A launch file holds none of these, so its `about` tells the reader.
std::string replay_advice(const RunOptions& options) {
    std::string flags = options.checks ? "" : " --no-checks";
    flags += options.cycle_limit ? fmt::format(" --max-cycles {}", options.cycle_limit->count) : "";
    flags += options.seed ? fmt::format(" --seed {}", *options.seed) : "";
    flags += options.stop_at_non_finite ? " --stop-on-nonfinite" : "";
    for (const std::string& name : options.treatments.suppress) {
        flags += " --suppress " + name;
    }
    for (const std::string& name : options.treatments.error) {
        flags += " --error " + name;
    }
    return flags.empty() ? "" : " Replay it with" + flags;
}

std::string digest_of(const Bytes& bytes) {
    return hash_of(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
}

}  // namespace

class LaunchCapture::Writer {
public:
    Writer(Device& device, undefined::Shadow& shadow, fs::path parent, const RunOptions& options)
        : device_(device), shadow_(shadow), parent_(std::move(parent)), advice_(replay_advice(options)) {}

    void begin(const Program& program, const std::set<fs::path>& files) {
        folder_ = claim_folder(fs::absolute(parent_));
        tensors_ = tensors_for(program, device_.allocations());
        root_ = {{"format", 1}, {"about", "A captured launch. It had not ended when this was written." + advice_}};
        describe_device(device_, root_);
        root_["tensors"] = describe_tensors(tensors_, device_.allocator().settings());
        for (const auto& [name, allocation] : tensors_) {
            if (allocation.live) {
                at_key("tensors." + name, [&, &key = name, &tensor = allocation.tensor] { save_input(key, tensor); });
            }
        }
        for (const MemoryRange& range : device_.direct_writes()) {
            save_range(range);
        }
        root_["programs"].push_back(describe_program(copy_sources(program, files, folder_), tensors_));
        save();
    }

    void finish(const RunResult& result) {
        const std::string about =
            result.finished ? "A captured launch. `expect` holds what tensim computed, not a card."
                            : fmt::format("A captured launch that stopped with {}.", result.diagnostics.back().kind);
        root_["about"] = about + advice_;
        for (const auto& [name, allocation] : tensors_) {
            if (result.finished && allocation.live) {
                save_output(name, allocation.tensor);
            }
        }
        save();
    }

    [[nodiscard]] fs::path launch_file() const { return folder_ / (folder_.filename().string() + ".json"); }

    template <typename Action>
    void guarded(Action action) {
        try {
            action();
        } catch (const std::exception& error) {
            std::error_code ignored;
            fs::remove_all(folder_, ignored);
            throw Error(kind::kEnvironment,
                        fmt::format("cannot capture the launch in {}: {}", shown(parent_), error.what()),
                        "TENSIM_CAPTURE names the folder; unset it to run without capture");
        }
    }

private:
    // Equal arrays share a file.
    std::string save_array(const std::string& stem, DataFormat format, const Shape& shape, const Bytes& elements) {
        const auto [saved, is_new] =
            files_.try_emplace({format, shape, digest_of(elements)}, fmt::format("data/{}.npy", stem));
        if (is_new) {
            save_npy(folder_ / saved->second, format, shape, elements);
        }
        return saved->second;
    }

    void save_input(const std::string& name, const Tensor& tensor) {
        const Paging& paging = tensor.paging;
        const Contents contents = contents_of(device_, shadow_, tensor);
        if (contents.any_stale) {
            stale_.insert(name);
        }
        if (!contents.any_written()) {
            return;
        }
        if (contents.all_written() && elements_give_pages(device_, tensor)) {
            root_["tensors"][name]["data"] =
                save_array(name, paging.spec().format, paging.spec().shape, elements_of(device_, tensor));
            return;
        }
        root_["tensors"][name]["stored"] =
            save_array(name + ".stored", DataFormat::UInt8, {paging.pages(), paging.page_bytes()},
                       written_pages(device_, tensor, contents));
    }

    void save_output(const std::string& name, const Tensor& tensor) {
        const Contents contents = contents_of(device_, shadow_, tensor);
        if (!contents.any_written() || (stale_.contains(name) && !contents.all_defined)) {
            return;
        }
        const TensorSpec& spec = tensor.paging.spec();
        root_["tensors"][name]["expect"] =
            save_array(name + ".expected", spec.format, spec.shape, elements_of(device_, tensor));
    }

    void save_range(const MemoryRange& range) {
        Bytes bytes(range.bytes);
        device_.read_memory(range.node, range.address, bytes);
        Json entry = describe_range(range, device_.grid());
        entry["data"] = save_array(fmt::format("memory.{}", root_["memory"].size()), DataFormat::UInt8,
                                   {static_cast<uint32_t>(range.bytes)}, bytes);
        root_["memory"].push_back(std::move(entry));
    }

    void save() const { write_file(launch_file(), {json_text(root_), "\n"}); }

    Device& device_;
    undefined::Shadow& shadow_;
    fs::path parent_;
    std::string advice_;
    fs::path folder_;
    Named<Allocation> tensors_;
    std::set<std::string> stale_;  // Their undefined bytes differ in a replay.
    Json root_;
    std::map<std::tuple<DataFormat, Shape, std::string>, std::string> files_;
};

LaunchCapture::LaunchCapture(Device& device, undefined::Shadow& shadow, const Program& program,
                             const std::set<fs::path>& files, const RunOptions& options) {
    if (const std::optional<std::string> folder =
            options.capture ? options.capture->string() : platform::environment("TENSIM_CAPTURE");
        folder && !folder->empty()) {
        writer_ = std::make_unique<Writer>(device, shadow, *folder, options);
        writer_->guarded([&] { writer_->begin(program, files); });
    }
}

LaunchCapture::~LaunchCapture() = default;

std::optional<fs::path> LaunchCapture::launch_file() const {
    return writer_ ? std::optional(writer_->launch_file()) : std::nullopt;
}

void LaunchCapture::finish(const RunResult& result) {
    if (writer_) {
        writer_->guarded([&] { writer_->finish(result); });
    }
}

}  // namespace tensim

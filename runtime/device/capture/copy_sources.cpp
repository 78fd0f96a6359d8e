#include "runtime/device/capture/copy_sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/base/files.hpp"
#include "runtime/compiler/kernel_settings.hpp"
#include "runtime/compiler/sources.hpp"

namespace tensim {
namespace {

// A launch file would take a dollar sign for a variable.
std::string without_dollars(std::string name) {
    std::replace(name.begin(), name.end(), '$', '_');
    return name;
}

// Each folder that a path such as /a/b/../c.h leaves by `..` or ends in.
void add_folders_of(const fs::path& file, std::set<fs::path>& folders) {
    fs::path so_far;
    for (const fs::path& part : file.parent_path()) {
        if (part == "..") {
            folders.insert(so_far);
        }
        so_far /= part;
    }
    folders.insert(so_far);
}

// The files keep their places below the deepest folder that holds them all.
class Mirror {
public:
    Mirror(std::set<fs::path> files, fs::path target) : files_(std::move(files)), target_(std::move(target)) {
        for (const fs::path& file : files_) {
            add_folders_of(file, folders_);
        }
    }

    // Whether the compiler can have found a file through this folder. If so it is mirrored too.
    bool add_if_used(const fs::path& folder) {
        const bool used = std::any_of(
            files_.begin(), files_.end(),
            [prefix = (folder / "").native()](const auto& file) { return file.native().starts_with(prefix); });
        if (used) {
            folders_.insert(folder);
        }
        return used;
    }

    void copy() {
        for (const fs::path& folder : folders_) {
            const fs::path normal = (folder / "").lexically_normal();
            top_ = top_.empty() ? normal.parent_path() : top_;
            while (!normal.native().starts_with((top_ / "").native())) {
                top_ = top_.parent_path();
            }
        }
        for (const fs::path& folder : folders_) {
            fs::create_directories(target_ / folder_for(folder));
        }
        for (const fs::path& file : files_) {
            copy_as(file, file.filename());
        }
    }

    fs::path copy_as(const fs::path& file, const fs::path& name) {
        const fs::path folder = folder_for(file.parent_path());
        write_file(target_ / folder / name, {relocated(read_file(file, kMaxSourceBytes), folder)});
        return folder / name;
    }

    [[nodiscard]] fs::path folder_for(const fs::path& folder) const {
        const fs::path below = without_dollars(folder.lexically_normal().lexically_relative(top_).string());
        return ("kernels" / below / "").lexically_normal().parent_path();
    }

    // A header that is included by its absolute path is now included from `folder`.
    [[nodiscard]] std::string relocated(std::string text, const fs::path& folder) const {
        for (const fs::path& file : files_) {
            const std::string now = (folder_for(file.parent_path()) / file.filename()).lexically_relative(folder);
            for (const std::string& old : {'"' + file.string() + '"', '<' + file.string() + '>'}) {
                for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + 1)) {
                    text.replace(at, old.size(), '"' + now + '"');
                }
            }
        }
        return text;
    }

private:
    std::set<fs::path> files_;
    fs::path target_;
    std::set<fs::path> folders_;
    fs::path top_;
};

fs::path own_file(const KernelSpec& kernel) { return search_folders(kernel).front() / kernel.source.filename(); }

}  // namespace

Program copy_sources(Program program, const std::set<fs::path>& files, const fs::path& folder) {
    std::set<fs::path> mirrored = files;
    for (const KernelSpec& kernel : program.kernels) {
        if (kernel.source_code) {
            mirrored.erase(own_file(kernel));
        } else {
            mirrored.insert(own_file(kernel));
        }
    }
    Mirror mirror(std::move(mirrored), folder);
    for (KernelSpec& kernel : program.kernels) {
        std::vector<fs::path> searched = search_folders(kernel);
        searched.erase(searched.begin());
        std::erase_if(searched, [&](const fs::path& path) { return !mirror.add_if_used(path); });
        kernel.source = own_file(kernel);
        kernel.include_paths = std::move(searched);
    }
    mirror.copy();
    for (size_t index = 0; KernelSpec & kernel : program.kernels) {
        if (const std::optional<std::string> code = std::exchange(kernel.source_code, std::nullopt)) {
            kernel.source = fs::path("from_text") / fmt::format("kernel_{}.cpp", index);
            write_file(folder / kernel.source, {mirror.relocated(*code, kernel.source.parent_path())});
        } else {
            kernel.source = mirror.copy_as(kernel.source, without_dollars(kernel.source.filename()));
        }
        for (fs::path& path : kernel.include_paths) {
            path = mirror.folder_for(path);
        }
        for (auto& define : kernel.defines) {
            define.second = mirror.relocated(define.second, kernel.source.parent_path());
        }
        ++index;
    }
    return program;
}

}  // namespace tensim

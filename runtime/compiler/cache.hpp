// Build results, kept on disk and found by content. Any number of processes may share the folder:
// every file appears by an atomic rename, and is checked against its hash before it is used.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tensim {

std::string hash_of(std::string_view bytes);

// Pieces that differ only in where they are cut give different hashes.
std::string hash_of(const std::vector<std::string>& pieces);

// The hash of a file that a build read, or empty for one whose absence it relied on.
struct Dependency {
    std::filesystem::path path;
    std::string hash;
};

Dependency dependency_on(const std::filesystem::path& path);

struct Artifact {
    std::filesystem::path path{};
    std::string tag{};                           // What the builder wants to remember about it.
    std::vector<std::filesystem::path> files{};  // Those that the build read, if `find` gave this.
};

class BuildCache {
public:
    explicit BuildCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] std::filesystem::path scratch() const { return folder_ / "tmp"; }

    // Empty if there is no entry, if it is damaged, or if a dependency has changed.
    [[nodiscard]] std::optional<Artifact> find(const std::string& key) const;

    // Copies a built file in.
    [[nodiscard]] Artifact keep(const Artifact& built) const;

    // Lets `find` return an artifact that was kept.
    void remember(const std::string& key, const Artifact& kept, const std::vector<Dependency>& dependencies) const;

private:
    std::filesystem::path folder_;
};

}  // namespace tensim

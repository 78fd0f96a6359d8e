#include "runtime/compiler/cache.hpp"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/files.hpp"
#include "runtime/base/text.hpp"

namespace tensim {
namespace {

constexpr uint64_t kMaxFileBytes = uint64_t{256} << 20;
constexpr size_t kHashLength = 32;

// An entry is its own hash, then fields that end in a byte which no path holds: the artifact's name, its tag, and a
// hash and a path for each dependency. Each field starts with '=', so that none is empty.
constexpr std::string_view kFieldEnd{"\0", 1};

std::string field(const std::string& value) { return "=" + value + std::string(kFieldEnd); }

std::optional<std::string> contents_if_readable(const fs::path& path) {
    try {
        std::error_code ignored;
        return fs::is_regular_file(path, ignored) ? std::optional(read_file(path, kMaxFileBytes)) : std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

}  // namespace

std::string hash_of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_of(const std::vector<std::string>& pieces) {
    std::string joined;
    for (const std::string& piece : pieces) {
        joined += fmt::format("{}:{}", piece.size(), piece);
    }
    return hash_of(joined);
}

Dependency dependency_on(const fs::path& path) {
    const std::optional<std::string> contents = contents_if_readable(path);
    return {path, contents ? hash_of(*contents) : ""};
}

std::optional<Artifact> BuildCache::find(const std::string& key) const {
    const std::string entry = contents_if_readable(folder_ / "entries" / key).value_or("");
    const std::string_view body = std::string_view(entry).substr(std::min(kHashLength, entry.size()));
    const std::vector<std::string_view> fields = split(body, kFieldEnd);
    if (!entry.starts_with(hash_of(body)) || fields.size() < 2) {
        return std::nullopt;
    }
    std::vector<fs::path> files;
    for (size_t i = 2; i + 1 < fields.size(); i += 2) {
        if (dependency_on(fields[i + 1].substr(1)).hash != fields[i].substr(1)) {
            return std::nullopt;
        }
        if (fields[i].size() > 1) {
            files.emplace_back(fields[i + 1].substr(1));
        }
    }
    Artifact artifact{folder_ / "files" / fields[0].substr(1), std::string(fields[1].substr(1)), std::move(files)};
    return dependency_on(artifact.path).hash == artifact.path.stem().string() ? std::optional(artifact) : std::nullopt;
}

Artifact BuildCache::keep(const Artifact& built) const {
    const std::string contents = read_file(built.path, kMaxFileBytes);
    Artifact kept{folder_ / "files" / (hash_of(contents) + built.path.extension().string()), built.tag};
    write_file(kept.path, {contents});
    return kept;
}

void BuildCache::remember(const std::string& key, const Artifact& kept,
                          const std::vector<Dependency>& dependencies) const {
    std::string body = field(kept.path.filename().string()) + field(kept.tag);
    for (const Dependency& dependency : dependencies) {
        body += field(dependency.hash) + field(dependency.path.string());
    }
    write_file(folder_ / "entries" / key, {hash_of(body), body});
}

}  // namespace tensim

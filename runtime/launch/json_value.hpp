// Strict reading of JSON. Every value knows its key path, so that each complaint can name it.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tensim {

// All failures throw `BadInput`, or for a syntax error `JsonSyntaxError`.
class JsonValue {
public:
    static constexpr size_t kMaxDepth = 32;
    static constexpr size_t kMaxKeys = 4096;

    static JsonValue parse(std::string_view text);

    [[noreturn]] void fail(const std::string& cause) const;

    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string string() const;
    [[nodiscard]] uint32_t number(uint32_t max = UINT32_MAX) const;
    [[nodiscard]] uint64_t wide_number() const;

    // Any integer of up to 64 bits, modulo 2^32.
    [[nodiscard]] uint32_t word() const;

    // The index of this string among `names`.
    [[nodiscard]] size_t choice(std::string_view what, std::span<const std::string_view> names) const;

    [[nodiscard]] std::vector<JsonValue> items() const;
    [[nodiscard]] std::vector<uint32_t> numbers(size_t count, std::string_view form) const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonValue>> members() const;

    // For an object of fixed keys. `keys` is separated by spaces.
    void allow_only(std::string_view keys) const;
    [[nodiscard]] JsonValue at(const std::string& key) const;
    [[nodiscard]] std::optional<JsonValue> find(const std::string& key) const;

    // Empty if the key is absent.
    [[nodiscard]] std::optional<uint32_t> number_at(const std::string& key) const;
    [[nodiscard]] std::vector<JsonValue> items_at(const std::string& key) const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonValue>> members_at(const std::string& key) const;

private:
    using Json = nlohmann::ordered_json;

    JsonValue(std::shared_ptr<const Json> json, std::string path) : json_(std::move(json)), path_(std::move(path)) {}

    void require(bool condition, std::string_view wanted) const;
    [[nodiscard]] JsonValue member(const Json& json, const std::string& key) const;

    std::shared_ptr<const Json> json_;
    std::string path_;
};

struct JsonSyntaxError : std::runtime_error {
    JsonSyntaxError(uint32_t at_line, const std::string& message) : std::runtime_error(message), line(at_line) {}
    uint32_t line;
};

}  // namespace tensim

#include "runtime/launch/json_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "runtime/base/diagnostic.hpp"
#include "runtime/base/text.hpp"

namespace tensim {
namespace {

using Json = nlohmann::ordered_json;

// A first pass that builds nothing. It refuses what the library would accept: repeated keys, and absurd nesting.
class Inspector final : public nlohmann::json_sax<Json> {
public:
    explicit Inspector(std::string_view text) : text_(text) {}

    bool null() override { return value(); }
    bool boolean(bool /*value*/) override { return value(); }
    bool number_integer(number_integer_t /*value*/) override { return value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
    bool string(string_t& /*value*/) override { return value(); }
    bool binary(binary_t& /*value*/) override { return value(); }
    bool start_object(size_t /*count*/) override { return open(); }
    bool start_array(size_t /*count*/) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        Level& level = levels_.back();
        level.key = name;
        if (!level.keys.insert(name).second) {
            throw BadInput(path(), "this key appears twice");
        }
        if (level.keys.size() > JsonValue::kMaxKeys) {
            throw BadInput(path(), fmt::format("an object may have at most {} keys", JsonValue::kMaxKeys));
        }
        return true;
    }

    bool parse_error(size_t position, const std::string& /*token*/, const Json::exception& error) override {
        constexpr size_t kLongest = 300;
        const std::string_view before = text_.substr(0, position == 0 ? 0 : position - 1);
        const std::string_view message = error.what();
        throw JsonSyntaxError(static_cast<uint32_t>(std::count(before.begin(), before.end(), '\n') + 1),
                              fmt::format("not valid JSON: {}", message.substr(message.find("] ") + 2, kLongest)));
    }

private:
    struct Level {
        std::set<std::string> keys;
        std::string key;
        size_t values = 0;
    };

    bool value() {
        if (!levels_.empty()) {
            ++levels_.back().values;
        }
        return true;
    }

    bool open() {
        if (levels_.size() == JsonValue::kMaxDepth) {
            throw BadInput("", fmt::format("the JSON is nested more than {} levels deep", JsonValue::kMaxDepth));
        }
        levels_.emplace_back();
        return true;
    }

    bool close() {
        levels_.pop_back();
        return value();
    }

    [[nodiscard]] std::string path() const {
        std::string path;
        for (const Level& level : levels_) {
            path += level.keys.empty() ? fmt::format("[{}]", level.values) : (path.empty() ? "" : ".") + level.key;
        }
        return path;
    }

    std::string_view text_;
    std::vector<Level> levels_;
};

std::string describe(const Json& json) {
    if (json.is_structured()) {
        return json.is_array() ? fmt::format("a list of {}", json.size()) : "an object";
    }
    return json.is_string() ? "the string " + in_quotes(json.get_ref<const std::string&>()) : json.dump();
}

}  // namespace

JsonValue JsonValue::parse(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
        text.substr(0, 2).find('\0') != std::string_view::npos) {
        throw BadInput("", "the file is UTF-16 or UTF-32; save it as UTF-8");
    }
    Inspector inspector(text);
    Json::sax_parse(text, &inspector);
    return {std::make_shared<Json>(Json::parse(text)), ""};
}

void JsonValue::fail(const std::string& cause) const { throw BadInput(path_, cause); }

void JsonValue::require(bool condition, std::string_view wanted) const {
    if (!condition) {
        fail(fmt::format("expected {}, found {}", wanted, describe(*json_)));
    }
}

bool JsonValue::is_object() const { return json_->is_object(); }

bool JsonValue::boolean() const {
    require(json_->is_boolean(), "true or false");
    return json_->get<bool>();
}

std::string JsonValue::string() const {
    require(json_->is_string(), "a string");
    return json_->get<std::string>();
}

uint32_t JsonValue::number(uint32_t max) const {
    require(json_->is_number_unsigned() && json_->get<uint64_t>() <= max, fmt::format("an integer from 0 to {}", max));
    return json_->get<uint32_t>();
}

uint64_t JsonValue::wide_number() const {
    require(json_->is_number_unsigned(), "an integer from 0 to 2^64 - 1");
    return json_->get<uint64_t>();
}

uint32_t JsonValue::word() const {
    require(json_->is_number_integer(), "an integer of at most 64 bits");
    return static_cast<uint32_t>(json_->get<uint64_t>());
}

size_t JsonValue::choice(std::string_view what, std::span<const std::string_view> names) const {
    const std::string name = string();
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        fail(fmt::format("unknown {} {}; {}", what, in_quotes(name), suggest(name, names)));
    }
    return static_cast<size_t>(found - names.begin());
}

std::vector<JsonValue> JsonValue::items() const {
    constexpr size_t kMaxItems = size_t{1} << 17;
    require(json_->is_array(), "a list");
    require(json_->size() <= kMaxItems, fmt::format("at most {} items", kMaxItems));
    std::vector<JsonValue> items;
    items.reserve(json_->size());
    for (const Json& item : *json_) {
        items.push_back({{json_, &item}, fmt::format("{}[{}]", path_, items.size())});
    }
    return items;
}

std::vector<uint32_t> JsonValue::numbers(size_t count, std::string_view form) const {
    require(json_->is_array() && json_->size() == count, form);
    std::vector<uint32_t> values;
    for (const JsonValue& item : items()) {
        values.push_back(item.number());
    }
    return values;
}

JsonValue JsonValue::member(const Json& json, const std::string& key) const {
    return {{json_, &json}, path_.empty() ? key : path_ + "." + key};
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
    require(is_object(), "an object");
    std::vector<std::pair<std::string, JsonValue>> members;
    for (const auto& entry : json_->items()) {
        members.emplace_back(entry.key(), member(entry.value(), entry.key()));
    }
    return members;
}

void JsonValue::allow_only(std::string_view keys) const {
    const std::vector<std::string_view> allowed = split(keys, " ");
    for (const auto& [key, value] : members()) {
        if (std::find(allowed.begin(), allowed.end(), key) == allowed.end()) {
            fail(fmt::format("unknown key {}; {}", in_quotes(key), suggest(key, allowed)));
        }
    }
}

std::optional<JsonValue> JsonValue::find(const std::string& key) const {
    require(is_object(), "an object");
    const auto found = json_->find(key);
    return found == json_->end() ? std::nullopt : std::optional(member(*found, key));
}

JsonValue JsonValue::at(const std::string& key) const {
    std::optional<JsonValue> value = find(key);
    if (!value) {
        fail(fmt::format("the key \"{}\" is missing", key));
    }
    return std::move(*value);
}

std::optional<uint32_t> JsonValue::number_at(const std::string& key) const {
    const std::optional<JsonValue> value = find(key);
    return value ? std::optional(value->number()) : std::nullopt;
}

std::vector<JsonValue> JsonValue::items_at(const std::string& key) const {
    const std::optional<JsonValue> value = find(key);
    return value ? value->items() : std::vector<JsonValue>{};
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members_at(const std::string& key) const {
    const std::optional<JsonValue> value = find(key);
    return value ? value->members() : std::vector<std::pair<std::string, JsonValue>>{};
}

}  // namespace tensim

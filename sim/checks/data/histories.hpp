// What each tag stands for: where undefined data was first read, and the calls that it has passed since.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>

#include "sim/checks/buffers.hpp"
#include "sim/checks/data/shadow.hpp"
#include "sim/machine/finding.hpp"

namespace tensim::undefined {

// Of each stage, a history keeps only the first call.
enum class Stage : uint8_t {
    Read,
    Computed,
    Spread,     // Into other elements than its own.
    Delivered,  // By a NOC write. This one is dropped when the data moves on.
};

// A call, or one of a processor's own instructions.
struct Actor {
    Origin origin;
    std::optional<abi::Call> call{};
};

// What a tag marks: undefined data, or what a timing-only run has skipped, of which only the source is kept.
enum class Subject : uint8_t { Undefined, Skipped };

class Histories {
public:
    Histories(Findings& findings, const BufferMap& buffers, Subject subject = Subject::Undefined)
        : findings_(findings), buffers_(buffers), subject_(subject) {}

    [[nodiscard]] bool of_skipped_data() const { return subject_ == Subject::Skipped; }
    Tag skip(const Actor& actor);

    // Gives a history to those of the tags, just read from memory, that have none.
    void begin(std::span<Tag> tags, const Actor& actor, const Node& node, uint64_t offset);

    // For a slot of DEST that nothing has written since it was acquired.
    Tag begin_in_dest(const Actor& actor, uint32_t slot);

    Tag extend(Tag tag, Stage stage, const Actor& actor);
    void extend(std::span<Tag> tags, Stage stage, const Actor& actor);

    [[nodiscard]] bool is_computed(Tag tag) const { return entries_[tag].stage == Stage::Computed; }

    // For bytes that another fault has left in doubt. That fault is reported if they are ever used.
    Tag blame(const Origin& origin, const std::function<Finding()>& fault);

    // `use` says what depends on the data, as in "a branch depends".
    void report(Tag tag, const std::string& use, const std::optional<Origin>& place,
                Severity severity = Severity::Error);

private:
    struct Entry {
        Stage stage = Stage::Read;
        Tag parent = kDefined;
        Site site{};
        std::optional<Finding> fault{};
    };

    // Once all tags are taken, the result is `parent`, or failing that the last.
    Tag intern(const Origin& origin, Stage stage, Tag parent, const std::function<void(Entry&)>& describe);

    Findings& findings_;
    const BufferMap& buffers_;
    Subject subject_;
    std::vector<Entry> entries_{size_t{kUnwritten} + 1};
    std::unordered_map<uint64_t, Tag> known_;
};

}  // namespace tensim::undefined

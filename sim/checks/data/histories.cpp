#include "sim/checks/data/histories.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/checks/memory_kinds.hpp"
#include "sim/machine/api.hpp"

namespace tensim::undefined {
namespace {

std::string_view subject_of(const Actor& actor) { return actor.call ? name_of(*actor.call) : "this line"; }

}  // namespace

Tag Histories::intern(const Origin& origin, Stage stage, Tag parent, const std::function<void(Entry&)>& describe) {
    const uint64_t key = uint64_t{origin.pc} << 32 | origin.stack.index << 13 | uint32_t{parent} << 5 |
                         static_cast<uint32_t>(stage) << 3 | static_cast<uint32_t>(origin.processor.risc);
    if (const auto known = known_.find(key); known != known_.end()) {
        return known->second;
    }
    // First reads matter most, so some tags are kept for them.
    constexpr size_t kKeptForReads = 64;
    if (entries_.size() + (stage == Stage::Read ? 0 : kKeptForReads) > kLastTag) {
        return stage == Stage::Read ? kUnwritten : parent;
    }
    describe(entries_.emplace_back(Entry{stage, stage == Stage::Read ? kDefined : parent, {origin}}));
    return known_[key] = static_cast<Tag>(entries_.size() - 1);
}

void Histories::begin(std::span<Tag> tags, const Actor& actor, const Node& node, uint64_t offset) {
    const auto first = std::ranges::find(tags, kUnwritten);
    if (first == tags.end() || of_skipped_data()) {
        return;
    }
    const Tag tag = intern(actor.origin, Stage::Read, kDefined, [&](Entry& entry) {
        const auto end = std::find_if(first, tags.end(), [](Tag other) { return other != kUnwritten; });
        entry.site.remark = fmt::format("{} reads {}, which nothing has written", subject_of(actor),
                                        buffers_.describe(node, offset + static_cast<uint64_t>(first - tags.begin()),
                                                          static_cast<uint64_t>(end - first)));
    });
    std::replace(first, tags.end(), kUnwritten, tag);
}

Tag Histories::begin_in_dest(const Actor& actor, uint32_t slot) {
    return intern(actor.origin, Stage::Read, kDefined, [&](Entry& entry) {
        entry.site.remark = fmt::format(
            "{} reads DEST slot {}, which nothing has written; only the FPU and the packer are sure to see zeros there",
            subject_of(actor), slot);
    });
}

Tag Histories::extend(Tag tag, Stage stage, const Actor& actor) {
    tag = entries_[tag].stage == Stage::Delivered ? entries_[tag].parent : tag;
    if (tag <= kUnwritten || of_skipped_data() || entries_[tag].fault || entries_[tag].stage >= stage) {
        return tag;
    }
    return intern(actor.origin, stage, tag, [&](Entry& entry) {
        constexpr std::array<std::string_view, 4> kDoes{"", "computes with it", "mixes it into other elements",
                                                        "sends it on"};
        entry.site.remark = fmt::format("{} {}", subject_of(actor), kDoes[static_cast<size_t>(stage)]);
    });
}

void Histories::extend(std::span<Tag> tags, Stage stage, const Actor& actor) {
    std::array<Tag, size_t{kLastTag} + 1> extended{};
    for (Tag& tag : tags) {
        if (tag != kDefined && extended[tag] == kDefined) {
            extended[tag] = extend(tag, stage, actor);
        }
        tag = extended[tag];
    }
}

Tag Histories::skip(const Actor& actor) {
    return intern(actor.origin, Stage::Read, kDefined, [&](Entry& entry) {
        entry.site.remark = fmt::format("the data of this {} was skipped", subject_of(actor));
    });
}

Tag Histories::blame(const Origin& origin, const std::function<Finding()>& fault) {
    return intern(origin, Stage::Read, kUnwritten, [&](Entry& entry) { entry.fault = fault(); });
}

void Histories::report(Tag tag, const std::string& use, const std::optional<Origin>& place, Severity severity) {
    if (of_skipped_data() && place) {
        const KernelFault fault = depends_on_skipped_data(use);
        Finding finding{fault.kind, Severity::Error, fault.what(), {{*place}}, fault.help};
        if (tag > kUnwritten) {
            finding.sites.push_back(entries_[tag].site);
        }
        findings_.add_fatal(std::move(finding));
        return;
    }
    if (std::optional<Finding> fault = entries_[tag].fault) {
        fault->message += fmt::format("; {} on those bytes", use);
        if (place) {
            fault->sites.push_back({*place, "they are used here"});
        }
        findings_.add(std::move(*fault));
        return;
    }
    Finding finding{kind::kUninitData, severity, fmt::format("{} on memory that nothing has written", use)};
    finding.help = "fill all that is used, or clear the rest; memory holds whatever the last program left there";
    if (place) {
        finding.sites.push_back({*place, "it is used here"});
    }
    const bool delivered = entries_[tag].stage == Stage::Delivered;
    for (Tag step = delivered ? entries_[tag].parent : tag; step > kUnwritten; step = entries_[step].parent) {
        finding.sites.push_back(entries_[step].site);
    }
    if (delivered) {
        finding.sites.push_back(entries_[tag].site);
    }
    findings_.add(std::move(finding));
}

}  // namespace tensim::undefined

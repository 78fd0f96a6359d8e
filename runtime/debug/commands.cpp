#include "runtime/debug/commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/base/table.hpp"
#include "runtime/base/text.hpp"
#include "runtime/debug/packets.hpp"
#include "sim/machine/api.hpp"
#include "sim/machine/waits.hpp"

namespace tensim::debug {
namespace {

// Returns the index of the word among the choices.
size_t choose(const std::string& word, std::string_view what, std::span<const std::string_view> choices) {
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end()) {
        throw BadInput("", fmt::format("{} is not {}; {}", in_quotes(word), what, suggest(word, choices)));
    }
    return static_cast<size_t>(found - choices.begin());
}

Risc risc_of(const std::string& word) {
    constexpr std::array<std::string_view, 10> kNames{"writer", "reader", "unpack", "math",   "pack",
                                                      "brisc",  "ncrisc", "trisc0", "trisc1", "trisc2"};
    return static_cast<Risc>(choose(lower_case(word), "a processor", kNames) % p150::kRiscsPerCore);
}

std::string focus(Asking& asking) {
    Focus wanted = asking.words.empty() ? asking.conditions.focus : Focus{};
    asking.words.flag("all");
    while (!asking.words.empty()) {
        const std::string word = asking.words.word("a core");
        if (word.find(',') != std::string::npos) {
            wanted.core = index_in(asking.target.grid(), core_of(word));
        } else {
            wanted.risc = risc_of(word);
        }
    }
    const std::vector<ProcessorId>& threads = asking.target.threads();
    const auto count = std::ranges::count_if(threads, [&](ProcessorId thread) { return wanted.has(thread); });
    if (count == 0) {
        throw BadInput("", "no kernel of this program runs there");
    }
    asking.conditions.focus = wanted;
    return fmt::format("in focus: {} of {}\n", count, counted(threads.size(), "thread"));
}

std::string list_conditions(const Conditions& conditions) {
    std::vector<std::string> parts;
    parts.reserve(conditions.calls.size());
    for (const abi::Call call : conditions.calls) {
        parts.push_back(fmt::format("call {}", name_of(call)));
    }
    for (const CbCondition& cb : conditions.cbs) {
        parts.push_back(
            fmt::format("{} in CB {}", cb.event ? kCbEventNames[static_cast<size_t>(*cb.event)] : "any event", cb.cb));
    }
    for (const Watch& watch : conditions.watches) {
        if (!watch.from_client) {
            parts.push_back(fmt::format("a change of {}", watch.name));
        }
    }
    if (conditions.cycle) {
        parts.push_back(fmt::format("cycle {}", conditions.cycle->count));
    }
    parts.insert(parts.end(), conditions.nan ? 1 : 0, "a NaN in DEST");
    parts.insert(parts.end(), conditions.end ? 1 : 0, "the end of the program");
    return parts.empty() ? "breaks on nothing\n" : fmt::format("breaks on: {}\n", fmt::join(parts, "; "));
}

abi::Call take_call(Asking& asking) {
    const std::string name = asking.words.word("the name of an API call");
    const auto found = std::ranges::find(api_calls(), name, &ApiCall::name);
    if (found != api_calls().end()) {
        return found->id;
    }
    // A wrapper such as noc_async_read_page reaches the model under the name of the call that it is made of.
    std::vector<std::string_view> near;
    for (size_t length = name.size(); near.empty() && length > 2; --length) {
        for (const ApiCall& call : api_calls()) {
            if (call.name.starts_with(name.substr(0, length)) && near.size() < 8) {
                near.push_back(call.name);
            }
        }
    }
    throw BadInput("", fmt::format("the model has no call named {}{}{}", in_quotes(name),
                                   near.empty() ? "" : "; it has ", fmt::join(near, ", ")));
}

Watch take_page(Asking& asking) {
    const Allocation& allocation = take_tensor(asking);
    const Paging& paging = allocation.tensor.paging;
    const auto page = static_cast<uint32_t>(asking.words.number("a page", paging.pages()));
    const Paging::Home home = paging.home_of(page);
    return {.id = ++asking.conditions.last_watch,
            .node = home.node,
            .address = allocation.tensor.address + home.offset,
            .bytes = paging.page_bytes(),
            .name = fmt::format("page {} of {}", page, allocation.name)};
}

std::string break_on(Asking& asking) {
    constexpr std::array<std::string_view, 7> kKinds{"call", "cb", "page", "cycle", "nan", "end", "nothing"};
    Words& words = asking.words;
    Conditions changed = asking.conditions;
    const std::string_view kind =
        words.empty() ? "" : kKinds[choose(lower_case(words.word("")), "something to break on", kKinds)];
    if (kind == "call") {
        changed.calls.push_back(take_call(asking));
    } else if (kind == "cb") {
        changed.cbs.push_back({static_cast<uint32_t>(words.number("a CB", p150::kCbCount))});
        if (!words.empty()) {
            changed.cbs.back().event = static_cast<CbEvent>(choose(words.word(""), "an event of a CB", kCbEventNames));
        }
    } else if (kind == "page") {
        changed.watches.push_back(take_page(asking));
        changed.last_watch = asking.conditions.last_watch;
    } else if (kind == "cycle") {
        changed.cycle = Cycles{words.number("a cycle", kNever.count)};
    } else if (kind == "nothing") {
        std::erase_if(changed.watches, [](const Watch& watch) { return !watch.from_client; });
        changed = {changed.focus, changed.breakpoints, changed.watches, changed.last_watch};
    }
    changed.nan = changed.nan || kind == "nan";
    changed.end = changed.end || kind == "end";
    words.expect_end();
    asking.conditions = std::move(changed);
    return list_conditions(asking.conditions);
}

std::string help(Asking& /*asking*/) {
    std::string text;
    for (const Command& command : commands()) {
        text += fmt::format("{} {}\n    {}\n", command.name, command.arguments, command.help);
    }
    return text + "HOW is any of: bits, int, rows=FIRST:END, columns=FIRST:END\n";
}

}  // namespace

std::span<const Command> commands() {
    static constexpr Command kCommands[] = {
        {"cbs", "[all]", "List the CBs of this core, and who waits on them", list_cbs},
        {"tile", "CB [TILE] [front|back] [HOW]", "Print a tile, counted from this kernel's end of the CB", show_tile,
         3},
        {"dest", "SLOT [HOW]", "Print a slot of DEST", show_dest, 1},
        {"page", "TENSOR PAGE [HOW]", "Print a page of a tensor, given by its name or address", show_page, 2},
        {"tensors", "", "List the tensors", list_tensors},
        {"transfers", "[all]", "List the NOC packets in flight to and from this core", list_transfers},
        {"semaphores", "[all]", "List the semaphores of this core", list_semaphores},
        {"waits", "[all]", "Show where each thread in focus stands, and what it waits for", list_waits},
        {"cycle", "", "Show the cycle", show_cycle},
        {"focus", "[X,Y] [PROCESSOR] | all", "Let only these threads be listed and meet breakpoints", focus},
        {"break-on", "call NAME | cb CB [reserve|push|wait|pop] | page TENSOR PAGE | cycle N | nan | end | nothing",
         "Stop at an event", break_on},
        {"help", "", "List these commands", help},
    };
    return kCommands;
}

std::string answer(Asking asking) {
    std::string usage;
    try {
        std::vector<std::string_view> names;
        std::ranges::transform(commands(), std::back_inserter(names), &Command::name);
        const Command& command =
            commands()[choose(asking.words.empty() ? "help" : asking.words.word(""), "a command", names)];
        usage = fmt::format("usage: {} {}\n", command.name, command.arguments);
        std::string text = command.answer(asking);
        asking.words.expect_end();
        return text;
    } catch (const BadInput& error) {
        return fmt::format("error: {}\n{}", error.what(), usage);
    }
}

uint32_t take_cb(Asking& asking) {
    const auto cb = static_cast<uint32_t>(asking.words.number("a CB", p150::kCbCount));
    if (asking.target.launch().cores[asking.thread.core].cbs[cb].page_bytes == 0) {
        throw BadInput("", fmt::format("CB {} is not declared on this core", cb));
    }
    return cb;
}

const Allocation& take_tensor(Asking& asking) {
    const std::string word = asking.words.word("a tensor");
    const std::optional<uint32_t> address =
        word.starts_with("0x") ? number_of_hex(word.substr(2)) : parse_number<uint32_t>(word);
    for (const auto& [id, allocation] : asking.target.device().allocations()) {
        if (allocation.live && (allocation.name == word || allocation.tensor.address == address)) {
            return allocation;
        }
    }
    throw BadInput("", fmt::format("no tensor has the name or the address {}; `tensors` lists them", in_quotes(word)));
}

}  // namespace tensim::debug

#include "runtime/debug/server.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "runtime/base/text.hpp"
#include "runtime/debug/clients.hpp"
#include "runtime/debug/commands.hpp"
#include "runtime/debug/packets.hpp"

namespace tensim::debug {
namespace {

constexpr const char* kOk = "OK";
constexpr const char* kFailed = "E01";
constexpr size_t kMaxReadBytes = kMaxPacketBytes / 2 - 16;

// With `osabi` none, gdb asks us to step, rather than stepping by breakpoints.
std::string target_description() {
    constexpr std::string_view kNames =
        "zero ra sp gp tp t0 t1 t2 fp s1 a0 a1 a2 a3 a4 a5 a6 a7 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6 pc";
    std::string text = R"(<?xml version="1.0"?><target version="1.0"><architecture>riscv:rv32</architecture>)"
                       R"(<osabi>none</osabi><feature name="org.gnu.gdb.riscv.cpu">)";
    for (const std::string_view name : split(kNames, " ")) {
        const std::string_view pointer = name == "pc" || name == "ra" ? "code_ptr" : "data_ptr";
        const bool points = name == "pc" || name == "ra" || name == "sp" || name == "fp";
        text += fmt::format(R"(<reg name="{}" bitsize="32" type="{}"/>)", name, points ? pointer : "int");
    }
    return text + "</feature></target>";
}

// Empty unless there are just so many, all in hex.
std::vector<uint32_t> numbers_of(std::string_view text, size_t count) {
    std::vector<uint32_t> numbers;
    for (const std::string_view part : split(text, ",")) {
        const std::optional<uint32_t> number = number_of_hex(part);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers.size() == count ? numbers : std::vector<uint32_t>{};
}

std::string piece_of(const std::string& document, std::string_view packet) {
    const std::vector<uint32_t> range = numbers_of(packet.substr(packet.rfind(':') + 1), 2);
    if (range.empty() || range[0] > document.size()) {
        return kFailed;
    }
    const std::string piece = document.substr(range[0], std::min<size_t>(range[1], kMaxReadBytes));
    return (range[0] + piece.size() == document.size() ? "l" : "m") + piece;
}

std::pair<std::string_view, std::string_view> cut_at(std::string_view text, char separator) {
    const size_t place = std::min(text.find(separator), text.size());
    return {text.substr(0, place), text.substr(std::min(place + 1, text.size()))};
}

}  // namespace

void Server::stopped(Target& target, const Stop& stop) {
    if (std::exchange(target_, &target) != &target || !target.thread_of(target.id_of(stopped_))) {
        stopped_ = target.threads().front();
    }
    stop_ = stop;
    const bool is_watchpoint = stop.watch && stop.watch->from_client;
    // A debugger that is stepping one thread must hear of a watchpoint from that thread.
    const std::optional<ProcessorId> thread =
        (is_watchpoint || leaves_breakpoint_) && request_.thread ? request_.thread : stop.thread;
    selected_ = stopped_ = thread.value_or(stopped_);
    if (is_watchpoint) {
        watchpoints_.fired(*stop.watch);
    }
    if (std::exchange(waits_for_stop_, false)) {
        print(stop.text);
        connection_.send(stop_packet(stop));
    }
}

void Server::exited(int status) {
    if (std::exchange(waits_for_stop_, false)) {
        connection_.send(fmt::format("W{:02x}", status));
    }
}

Server::End Server::serve(const Connection::GivesUp& gives_up) {
    end_.reset();
    while (!end_) {
        const std::optional<std::string> packet = connection_.receive(gives_up);
        if (!packet) {
            forget_client();
            return End::Dropped;
        }
        ++packets_;
        if (const Reply reply = packet->empty() ? "" : answer(*packet)) {
            connection_.send(*reply);
        }
    }
    return *end_;
}

void Server::forget_client() {
    conditions_.breakpoints.clear();
    watchpoints_.clear();
    stop_ = {};
    resumed_.reset();
    waits_for_stop_ = switching_ = feigns_step_ = is_lldb_ = false;
}

void Server::print(std::string_view text) {
    const std::string safe = printable(text);
    for (size_t first = 0; first < safe.size(); first += kMaxReadBytes) {
        connection_.send("O" + to_hex(safe.substr(first, kMaxReadBytes)));
    }
}

std::string Server::stop_packet(const Stop& stop) {
    // Signal 0 makes gdb say only that the thread has stopped, and lldb go on.
    const std::string_view quiet = is_lldb_ ? "02" : "00";
    std::string_view signal = "05";
    std::string reason;
    switch (stop.kind) {
        case Stop::Kind::Breakpoint: reason = "swbreak:;"; break;
        case Stop::Kind::Start: reason = "replaylog:begin;"; break;
        case Stop::Kind::Interrupted: signal = "02"; break;
        case Stop::Kind::Fault: signal = "06"; break;
        case Stop::Kind::Stepped: reason = is_lldb_ ? "reason:trace;" : ""; break;
        default: signal = quiet; break;
    }
    if (stop.watch && stop.watch->from_client) {
        signal = "05";
        reason = fmt::format("watch:{:x};", stop.watch->address);
    }
    return fmt::format("T{}thread:{:x};{}", signal, target_->id_of(stopped_), reason);
}

Server::Reply Server::answer(std::string_view packet) {
    const std::string_view rest = packet.substr(1);
    const auto resumed = [&] { return resumed_ ? fmt::format(":{:x}", target_->id_of(*resumed_)) : ""; };
    switch (packet.front()) {
        case '?': return stop_packet(stop_.kind == Stop::Kind::Fault ? stop_ : Stop{});
        case 'H': return select(rest);
        case 'T': return thread_named(rest) ? kOk : kFailed;
        case 'g': return registers(std::nullopt);
        case 'p': return registers(number_of_hex(rest).value_or(~0U));
        case 'P': return set_register(rest);
        case 'm': return read_memory(rest);
        case 'M': return write_memory(rest);
        case 'Z':
        case 'z': return set_breakpoint(rest, packet.front() == 'Z');
        case 'c':
        case 'C': return resume("c");
        case 's':
        case 'S': return resume("s" + resumed());
        case 'b': return rest == "s" || rest == "c" ? go_back(rest == "s") : "";
        case 'D': end_ = End::Detached; return kOk;
        case 'k': end_ = End::Killed; return is_lldb_ ? Reply("X09") : std::nullopt;
        default: return query(packet);
    }
}

Server::Reply Server::query(std::string_view packet) {
    static const std::map<std::string_view, std::string_view> kFixed{
        {"vCont?", "vCont;c;C;s;S;r"}, {"qAttached", "1"}, {"qsThreadInfo", "l"}, {"qSymbol::", kOk}};
    if (const auto fixed = kFixed.find(packet); fixed != kFixed.end()) {
        return std::string(fixed->second);
    }
    if (packet.starts_with("qSupported")) {
        return fmt::format(
            "PacketSize={:x};QStartNoAckMode+;qXfer:features:read+;qXfer:threads:read+;swbreak+;"
            "hwbreak+;ReverseStep+;ReverseContinue+;vContSupported+",
            kMaxPacketBytes);
    }
    if (packet == "QStartNoAckMode") {
        connection_.send(kOk);
        connection_.stop_acknowledging();
        return std::nullopt;
    }
    if (packet == "qHostInfo" || packet == "qProcessInfo") {
        is_lldb_ = true;
        return fmt::format("pid:1;triple:{};endian:little;ptrsize:4;watchpoint_exceptions_received:before;",
                           to_hex("riscv32-unknown-unknown-elf"));
    }
    if (packet == "qC") {
        return fmt::format("QC{:x}", target_->id_of(stopped_));
    }
    if (packet == "qfThreadInfo") {
        std::vector<uint32_t> ids;
        std::ranges::transform(listed_threads(), std::back_inserter(ids),
                               [&](ProcessorId id) { return target_->id_of(id); });
        return fmt::format("m{:x}", fmt::join(ids, ","));
    }
    if (constexpr std::string_view kStart = "qThreadStopInfo"; packet.starts_with(kStart)) {
        const ProcessorId thread = thread_named(packet.substr(kStart.size())).value_or(stopped_);
        return fmt::format(
            "{}hexname:{};",
            thread == stopped_ ? stop_packet(stop_) : fmt::format("T00thread:{:x};", target_->id_of(thread)),
            to_hex(target_->name_of(thread)));
    }
    if (packet.starts_with("qXfer:features:read:target.xml:")) {
        return piece_of(target_description(), packet);
    }
    if (packet.starts_with("qXfer:threads:read::")) {
        thread_list_ = packet.starts_with("qXfer:threads:read::0,") ? thread_list() : thread_list_;
        return piece_of(thread_list_, packet);
    }
    if (packet.starts_with("vKill")) {
        end_ = End::Killed;
        return kOk;
    }
    if (packet.starts_with("vCont;")) {
        return resume(cut_at(packet, ';').second);
    }
    return packet.starts_with("qRcmd,") ? monitor(cut_at(packet, ',').second) : "";
}

std::vector<ProcessorId> Server::listed_threads() const {
    std::vector<ProcessorId> threads;
    std::ranges::copy_if(target_->threads(), std::back_inserter(threads),
                         [&](ProcessorId thread) { return thread == stopped_ || conditions_.focus.has(thread); });
    return threads;
}

// Neither names nor states hold any text of the user's, or anything that XML would need escaped.
std::string Server::thread_list() {
    watchpoints_.shown();
    std::string text = "<threads>";
    for (const ProcessorId thread : listed_threads()) {
        const std::string state = target_->state_of(thread);
        text +=
            fmt::format(R"(<thread id="{:x}" name="{}">{}</thread>)", target_->id_of(thread), target_->name_of(thread),
                        state == "running" ? "" : state.substr(0, state.find_first_of(",;")));
    }
    return text + "</threads>";
}

std::optional<ProcessorId> Server::thread_named(std::string_view hex) const {
    return target_->thread_of(number_of_hex(hex).value_or(0));
}

std::string Server::select(std::string_view text) {
    const std::string_view id = text.substr(std::min<size_t>(text.size(), 1));
    const std::optional<ProcessorId> thread = thread_named(id);
    if (!thread && id != "0" && id != "-1") {
        return kFailed;
    }
    if (text.starts_with('c')) {
        resumed_ = thread;
    } else {
        selected_ = thread.value_or(stopped_);
    }
    return kOk;
}

std::string Server::registers(std::optional<uint32_t> only) {
    const riscv::Hart& hart = target_->timeline().hart_of(selected_);
    std::array<uint32_t, kPcRegister + 1> words = hart.x;
    words[kPcRegister] = hart.pc + (feigns_step_ ? 4 : 0);
    const std::span<const uint8_t> bytes(reinterpret_cast<const uint8_t*>(words.data()), sizeof words);
    if (!only) {
        return to_hex(bytes);
    }
    return *only < words.size() ? to_hex(bytes.subspan(size_t{*only} * 4, 4)) : kFailed;
}

std::string Server::change(Edit edit) {
    edit.processor = selected_;
    return target_->timeline().edit(std::move(edit)) ? kOk : kFailed;
}

std::string Server::set_register(std::string_view text) {
    const auto [name, hex] = cut_at(text, '=');
    const std::optional<uint32_t> reg = number_of_hex(name);
    const std::optional<uint32_t> value = number_of_hex(hex);
    return reg && value && hex.size() == 8 ? change({.reg = reg, .address = __builtin_bswap32(*value)}) : kFailed;
}

std::string Server::read_memory(std::string_view text) {
    const std::vector<uint32_t> range = numbers_of(text, 2);
    if (range.empty()) {
        return kFailed;
    }
    std::vector<uint8_t> bytes(std::min<size_t>(range[1], kMaxReadBytes));
    bytes.resize(target_->timeline().read(watchpoints_.reader_of(selected_, range[0]), range[0], bytes));
    return bytes.empty() ? kFailed : to_hex(bytes);
}

std::string Server::write_memory(std::string_view text) {
    const auto [place, hex] = cut_at(text, ':');
    const std::vector<uint32_t> range = numbers_of(place, 2);
    const std::optional<std::vector<uint8_t>> bytes = bytes_of_hex(hex);
    return !range.empty() && bytes && bytes->size() == range[1] ? change({.address = range[0], .bytes = *bytes})
                                                                : kFailed;
}

std::string Server::set_breakpoint(std::string_view text, bool inserts) {
    const std::vector<uint32_t> words = numbers_of(cut_at(text, ';').first, 3);
    if (words.empty()) {
        return kFailed;
    }
    const uint32_t address = words[1];
    if (words[0] > 2) {
        return "";  // Reads cannot be watched.
    }
    if (words[0] == 2 && inserts) {
        return watchpoints_.insert(*target_, selected_, address, words[2]) ? kOk : kFailed;
    }
    if (words[0] == 2) {
        watchpoints_.remove(address, words[2]);
    } else if (inserts) {
        conditions_.breakpoints.insert(address);
    } else {
        conditions_.breakpoints.erase(address);
        lifted_ = address;
    }
    return kOk;
}

std::string Server::monitor(std::string_view hex) {
    const std::optional<std::vector<uint8_t>> bytes = bytes_of_hex(hex);
    if (!bytes) {
        return kFailed;
    }
    const std::string text(bytes->begin(), bytes->end());
    if (text == kSwitchCommand) {
        switching_ = true;
    } else {
        print(debug::answer({*target_, conditions_, selected_, Words(text)}));
    }
    return kOk;
}

// The reply to a resume that is only a formality.
std::optional<std::string> Server::without_moving(bool one_step, std::optional<ProcessorId> thread) {
    feigns_step_ = switching_ && one_step;
    if ((watchpoints_.takes_no_step() || switching_) && one_step) {
        selected_ = stopped_ = thread.value_or(stopped_);
        return stop_packet(stop_ = {});
    }
    if (!std::exchange(switching_, false)) {
        return std::nullopt;
    }
    // On a compute core, math is the thread that most lines are about.
    const auto rank = [&](ProcessorId id) {
        return std::pair(conditions_.focus.has(id), id == selected_ ? 2 : id.risc == Risc::Math ? 1 : 0);
    };
    selected_ = stopped_ = *std::ranges::max_element(target_->threads(), {}, rank);
    return stop_packet(stop_ = {Stop::Kind::End});
}

Server::Reply Server::resume(std::string_view actions) {
    const std::vector<std::string_view> list = split(actions, ";");
    Request request;
    for (const std::string_view entry : list) {
        const auto [action, id] = cut_at(entry, ':');
        const bool steps = action.starts_with('s') || action.starts_with('S') || action.starts_with('r');
        if (!steps && !action.starts_with('c') && !action.starts_with('C')) {
            return kFailed;
        }
        if (steps && request.kind != Request::Kind::Step) {
            const std::vector<uint32_t> range =
                action.starts_with('r') ? numbers_of(action.substr(1), 2) : std::vector<uint32_t>{};
            request = {Request::Kind::Step, thread_named(id).value_or(stopped_), range.empty() ? 0 : range[0],
                       range.empty() ? 0 : range[1]};
        } else if (list.size() == 1) {
            request.thread = thread_named(id);
        }
    }
    if (Reply reply = list.empty() ? kFailed : without_moving(request.kind == Request::Kind::Step, request.thread)) {
        return reply;
    }
    request_ = request;
    leaves_breakpoint_ = request.kind == Request::Kind::Step && request.range_end == 0 &&
                         lifted_ == target_->timeline().hart_of(request.thread.value_or(stopped_)).pc;
    lifted_.reset();
    waits_for_stop_ = true;
    end_ = End::Resumed;
    return std::nullopt;
}

Server::Reply Server::go_back(bool one_step) {
    if (Reply reply = without_moving(one_step, resumed_)) {
        return reply;
    }
    Timeline& timeline = target_->timeline();
    request_ = {.thread = resumed_};
    leaves_breakpoint_ = false;
    waits_for_stop_ = true;
    stopped(*target_, one_step ? timeline.step_back(resumed_.value_or(selected_)) : timeline.run_back(resumed_));
    return std::nullopt;
}

}  // namespace tensim::debug

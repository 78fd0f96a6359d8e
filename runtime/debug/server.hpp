// Answers a debugger's packets while the program stands still.
#pragma once

#include <map>
#include <optional>

#include "runtime/debug/connection.hpp"
#include "runtime/debug/target.hpp"
#include "runtime/debug/watchpoints.hpp"

namespace tensim::debug {

class Server {
public:
    enum class End : uint8_t { Resumed, Dropped, Detached, Killed };

    Server(Connection& connection, Conditions& conditions)
        : connection_(connection), conditions_(conditions), watchpoints_(conditions) {}

    // Tells a client that waits for it why the program has stopped.
    void stopped(Target& target, const Stop& stop);

    // Serves until the program is to go forwards, as `request` then says, or the client has gone.
    End serve(const Connection::GivesUp& gives_up);
    [[nodiscard]] const Request& request() const { return request_; }
    [[nodiscard]] bool has_had_a_client() const { return packets_ != 0; }

    void exited(int status);

private:
    // Empty if the packet has been dealt with, and needs no reply now.
    using Reply = std::optional<std::string>;

    Reply answer(std::string_view packet);
    Reply query(std::string_view packet);
    Reply resume(std::string_view actions);
    Reply go_back(bool one_step);
    std::string select(std::string_view text);
    std::string registers(std::optional<uint32_t> only);
    std::string set_register(std::string_view text);
    std::string read_memory(std::string_view text);
    std::string write_memory(std::string_view text);
    std::string change(Edit edit);
    std::string set_breakpoint(std::string_view text, bool inserts);
    std::string monitor(std::string_view hex);
    std::string thread_list();
    std::string stop_packet(const Stop& stop);
    std::optional<std::string> without_moving(bool one_step, std::optional<ProcessorId> thread);
    void print(std::string_view text);
    void forget_client();
    [[nodiscard]] std::vector<ProcessorId> listed_threads() const;
    [[nodiscard]] std::optional<ProcessorId> thread_named(std::string_view hex) const;

    Connection& connection_;
    Conditions& conditions_;
    Watchpoints watchpoints_;
    Target* target_ = nullptr;
    Request request_;
    Stop stop_;
    std::optional<End> end_;
    ProcessorId stopped_{};
    ProcessorId selected_{};
    std::optional<ProcessorId> resumed_;  // By `Hc`.
    std::string thread_list_;
    uint64_t packets_ = 0;
    bool waits_for_stop_ = false;
    bool switching_ = false;
    bool is_lldb_ = false;
    // gdb leaves a breakpoint by lifting it for one step, and crashes if another thread answers that step.
    std::optional<uint32_t> lifted_;
    bool leaves_breakpoint_ = false;
    bool feigns_step_ = false;
};

}  // namespace tensim::debug

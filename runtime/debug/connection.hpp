// A port on the loopback interface, with one client at a time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace tensim::debug {

class Connection {
public:
    // It is asked ten times a second during a wait, and ends it.
    using GivesUp = std::function<bool()>;

    // Zero takes any free port. Throws `Error`.
    explicit Connection(uint16_t port);
    ~Connection();

    [[nodiscard]] uint16_t port() const;
    [[nodiscard]] bool is_open() const;

    bool accept(const GivesUp& gives_up);
    void close();

    // Empty if the client has gone or the wait was given up.
    std::optional<std::string> receive(const GivesUp& gives_up);
    void send(std::string_view packet);
    void stop_acknowledging();

    // Whether the client has asked for a stop, or has gone. It does not wait.
    bool interrupts();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tensim::debug

#include "runtime/debug/connection.hpp"

#include <fmt/format.h>

#include <array>
#include <deque>
#include <utility>
// Boost 1.74 needs <utility> first.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>

#include "runtime/base/diagnostic.hpp"
#include "runtime/debug/packets.hpp"

namespace tensim::debug {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

struct Connection::State {
    // Runs the one operation that has been started on `source`.
    template <typename Source>
    ErrorCode wait(Source& source, const std::optional<ErrorCode>& outcome, const GivesUp& gives_up) {
        context.restart();
        while (context.run_for(std::chrono::milliseconds(100)) == 0 && !outcome) {
            if (gives_up()) {
                source.cancel();
            }
        }
        return outcome.value_or(asio::error::operation_aborted);
    }

    // A client that does not read must not hold the run for ever.
    void write(std::string_view bytes) {
        constexpr int kPatience = 100;
        std::optional<ErrorCode> outcome;
        asio::async_write(socket, asio::buffer(bytes),
                          [&](const ErrorCode& error, size_t /*count*/) { outcome = error; });
        if (int waits = 0; wait(socket, outcome, [&] { return ++waits > kPatience; })) {
            close();
        }
    }

    void take(size_t count) {
        for (const char byte : std::span(chunk).first(count)) {
            if (std::optional<Message> message = reader.take(byte)) {
                messages.push_back(std::move(*message));
            }
        }
    }

    void close() {
        ErrorCode ignored;
        socket.close(ignored);  // NOLINT(bugprone-unused-return-value,cert-err33-c): newer Boost returns nothing.
    }

    asio::io_context context;
    tcp::acceptor acceptor{context};
    tcp::socket socket{context};
    std::array<char, 4096> chunk{};
    PacketReader reader;
    std::deque<Message> messages;
    std::string last_sent;
    bool acknowledges = true;
};

Connection::Connection(uint16_t port) try : state_(std::make_unique<State>()) {
    state_->acceptor = tcp::acceptor(state_->context, {asio::ip::address_v4::loopback(), port});
} catch (const boost::system::system_error& error) {
    throw Error(kind::kEnvironment, fmt::format("cannot listen on 127.0.0.1:{}: {}", port, error.code().message()),
                "choose another port, or 0 for any that is free");
}

Connection::~Connection() = default;

uint16_t Connection::port() const { return state_->acceptor.local_endpoint().port(); }

bool Connection::is_open() const { return state_->socket.is_open(); }

void Connection::close() { state_->close(); }

bool Connection::accept(const GivesUp& gives_up) {
    State& state = *state_;
    state.close();
    state.reader = {};
    state.messages.clear();
    state.last_sent.clear();
    state.acknowledges = true;
    std::optional<ErrorCode> outcome;
    state.acceptor.async_accept(state.socket, [&](const ErrorCode& error) { outcome = error; });
    if (state.wait(state.acceptor, outcome, gives_up)) {
        return false;
    }
    ErrorCode ignored;
    // NOLINTBEGIN(bugprone-unused-return-value,cert-err33-c): a socket that fails here fails at its first read.
    state.socket.set_option(tcp::no_delay(true), ignored);
    state.socket.non_blocking(true, ignored);
    // NOLINTEND(bugprone-unused-return-value,cert-err33-c)
    return true;
}

std::optional<std::string> Connection::receive(const GivesUp& gives_up) {
    State& state = *state_;
    while (is_open()) {
        if (state.messages.empty()) {
            std::optional<ErrorCode> outcome;
            state.socket.async_read_some(asio::buffer(state.chunk), [&](const ErrorCode& error, size_t count) {
                outcome = error;
                state.take(count);
            });
            if (state.wait(state.socket, outcome, gives_up)) {
                close();
            }
            continue;
        }
        Message message = std::move(state.messages.front());
        state.messages.pop_front();
        if (state.acknowledges && message.kind == Message::Kind::Resend) {
            state.write(state.last_sent);
        } else if (state.acknowledges && message.kind != Message::Kind::Interrupt) {
            state.write(message.kind == Message::Kind::Packet ? "+" : "-");
        }
        if (message.kind == Message::Kind::Packet) {
            return std::move(message.text);
        }
    }
    return std::nullopt;
}

void Connection::send(std::string_view packet) {
    if (is_open()) {
        state_->last_sent = framed(packet);
        state_->write(state_->last_sent);
    }
}

void Connection::stop_acknowledging() { state_->acknowledges = false; }

bool Connection::interrupts() {
    State& state = *state_;
    ErrorCode error;
    state.take(state.socket.read_some(asio::buffer(state.chunk), error));
    if (error && error != asio::error::would_block) {
        close();
    }
    const bool asked = std::ranges::count(state.messages, Message::Kind::Interrupt, &Message::kind) != 0;
    state.messages.clear();  // Nothing else may be sent to a target that runs.
    return asked || !is_open();
}

}  // namespace tensim::debug

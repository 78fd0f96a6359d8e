// The commands that know the hardware. One table serves `monitor`, its help, and the short forms in gdb.
#pragma once

#include <span>
#include <string>

#include "runtime/debug/target.hpp"
#include "runtime/debug/words.hpp"

namespace tensim::debug {

struct Asking {
    Target& target;
    Conditions& conditions;
    ProcessorId thread;  // The selected one.
    Words words;
};

struct Command {
    std::string_view name;
    std::string_view arguments;
    std::string_view help;
    std::string (*answer)(Asking&);
    unsigned expressions = 0;  // Bit i is set if gdb should evaluate argument i.
};

std::span<const Command> commands();

// Returns the text to show, which for a wrong command says what is wrong.
std::string answer(Asking asking);

std::string list_cbs(Asking& asking);
std::string list_waits(Asking& asking);
std::string list_transfers(Asking& asking);
std::string list_semaphores(Asking& asking);
std::string list_tensors(Asking& asking);
std::string show_cycle(Asking& asking);

std::string show_tile(Asking& asking);
std::string show_dest(Asking& asking);
std::string show_page(Asking& asking);

// Take the next word. A tensor is given by its name or its address.
uint32_t take_cb(Asking& asking);
const Allocation& take_tensor(Asking& asking);

}  // namespace tensim::debug

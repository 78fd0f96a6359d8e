// As in a card's usual build, the condition is not evaluated.
#pragma once

#define LLK_ASSERT(condition, message) static_cast<void>(sizeof(condition))
#define LLK_PANIC(condition, message) LLK_ASSERT(condition, message)

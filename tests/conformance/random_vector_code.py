"""Random SFPI routines: sums, products and negations that the card's compiler may combine, under nested conditions."""

import random
from collections.abc import Callable

CONSTANTS = ["1.0f", "-1.0f", "0.0f", "-0.0f", "2.0f", "-0.5f", "3.0f", "1.1f", "-0.3f", "0.8373f", "sFloat16b(1.5f)"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
INPUT_NAMES = ["a", "b", "c", "r"]
# The card has eight registers, and its compiler cannot spill them.
MOST_VARIABLES = 5
SCRATCH = "dst_reg[224]"  # The slot of the last result.


class Writer:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.names = list(INPUT_NAMES)

    def among(self, *choices: tuple[int, Callable[[], str]]) -> str:
        weights, makers = zip(*choices, strict=True)
        return str(self.random.choices(makers, weights)[0]())

    def name(self) -> str:
        return self.random.choice(self.names)

    def pair(self, operator: str, depth: int) -> str:
        other = self.among((3, lambda: self.value(min(depth, 1))), (1, lambda: self.random.choice(CONSTANTS)))
        operands = [self.value(depth), other]
        if "sFloat" not in other:
            self.random.shuffle(operands)
        return f"({operands[0]} {operator} {operands[1]})"

    def function(self, depth: int) -> str:
        pattern = self.random.choice(
            [
                *("abs(X)", "min(X, Y)", "max(X, 0.5f)", "setsgn(X, 1)", "copysgn(X, Y)", "addexp(X, -2)"),
                *("setexp(X, 127)", "approx_recip(X)", "vFloat(convert<vFloat16b>(X, RoundMode::Nearest))"),
                *("convert<vFloat>(exexp(X), RoundMode::Nearest)", "as<vFloat>(as<vInt>(X) + 77)"),
                "as<vFloat>(as<vUInt>(X) ^ (as<vUInt>(Y) >> 12))",
            ]
        )
        return pattern.replace("Y", self.name()).replace("X", f"vFloat({self.value(depth)})")

    def value(self, depth: int) -> str:
        if depth == 0:
            return self.name()
        return self.among(
            (6, lambda: self.pair("*", depth - 1)),
            (4, lambda: self.pair("+", depth - 1)),
            (4, lambda: self.pair("-", depth - 1)),
            (2, lambda: f"(-{self.value(depth - 1)})"),
            (2, lambda: self.function(depth - 1)),
            (2, self.name),
        )

    def comparison(self) -> str:
        operator = self.random.choice(COMPARISONS)
        return self.among(
            (3, lambda: f"{self.value(self.random.randrange(3))} {operator} {self.name()}"),
            (3, lambda: f"{self.value(self.random.randrange(2))} {operator} {self.random.choice(CONSTANTS[:-1])}"),
            (1, lambda: f"exexp({self.name()}) {operator} {self.random.randrange(-2, 3)}"),
        )

    def condition(self) -> str:
        return self.among(
            (5, self.comparison),
            (1, lambda: f"{self.comparison()} && {self.comparison()}"),
            (1, lambda: f"{self.comparison()} || {self.comparison()}"),
        )

    def declaration(self) -> str:
        if len(self.names) == MOST_VARIABLES:
            return self.assignment()
        value = self.computed()
        self.names.append("t")
        return f"[[maybe_unused]] vFloat t = {value};"

    def computed(self) -> str:
        """SFPI 7.87 crashes on many plain copies under a condition."""
        while (value := self.value(self.random.randrange(1, 4))) in self.names:
            pass
        return value

    def assignment(self) -> str:
        target = self.random.choice([self.name(), "r"])
        return f"{target} {self.random.choice(['=', '=', '+=', '-=', '*='])} {self.computed()};"

    def branches(self, depth: int) -> str:
        text = f"v_if({self.condition()}) {{ {self.block(depth)} }} "
        text += self.among(
            (3, lambda: ""),
            (1, lambda: f"v_elseif({self.condition()}) {{ {self.block(depth)} }} "),
        )
        return text + self.among((1, lambda: ""), (1, lambda: f"v_else {{ {self.block(depth)} }} ")) + "v_endif;"

    def block(self, depth: int, least: int = 1) -> str:
        names = list(self.names)
        statements = [
            self.among(
                (6, self.assignment),
                (2, self.declaration),
                (1, lambda: f"{SCRATCH} = {self.value(1)}; c = {SCRATCH};"),
                (3 * min(depth, 1), lambda: self.branches(depth - 1)),
            )
            for _ in range(self.random.randrange(least, least + 3))
        ]
        self.names = names
        return " ".join(statements)


def random_routine(seed: str) -> str:
    writer = Writer(seed)
    return f"{writer.block(2, least=2)} r += {writer.value(1)};"

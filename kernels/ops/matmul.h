// The rounds of a matmul. Every core does the same number, so that multicasts stay in step.
#pragma once

#include "common.h"

// The tiles of the result that a core makes in one round. Past its share, it has no rows or no columns.
struct Round {
    uint32_t batch;
    Share tiles;
};

template <typename Visit>
inline __attribute__((always_inline)) void for_each_round(const Matmul& job, const Share& share, Visit visit) {
    for (uint32_t batch = 0; batch < job.batches; ++batch) {
        for (uint32_t row = 0; row < job.row_rounds * job.block_rows; row += job.block_rows) {
            for (uint32_t column = 0; column < job.column_rounds * job.block_columns; column += job.block_columns) {
                visit(Round{batch,
                            {share.first_row + row, part_of(share.rows, row, job.block_rows),
                             share.first_column + column, part_of(share.columns, column, job.block_columns)}});
            }
        }
    }
}

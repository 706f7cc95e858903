/* Runs a compiled formula. */
#include "formula.h"
#include "invariant.h"

#include <math.h>
#include <tenon/log.h>

/* NaN, which a save or a caller may bring, becomes 0. So does -0, which would hash differently. */
static double tamed(double value) {
    if (isnan(value) || value == 0) {
        return 0;
    }
    return fmin(fmax(value, -LARGEST_RESULT), LARGEST_RESULT);
}

static double divide(const TnHost *host, const Formula *formula, const Op *op, const double *in) {
    if (in[1] != 0) {
        return in[0] / in[1];
    }
    /* The flag is all of a catalog that ever changes. */
    atomic_bool *warned = (atomic_bool *)(uintptr_t)&formula->warned;
    if (!atomic_exchange(warned, true)) {
        tn_log(host, TN_LOG_WARNING,
               "%sa division by zero at column %u of \"%s\" gives 0; guard it with if or max",
               formula->place, op->column, formula->text);
    }
    return 0;
}

static double extreme(const Op *op, const double *in) {
    double result = in[0];
    for (uint32_t i = 1; i < op->operands; i++) {
        result = op->code == OP_MIN ? fmin(result, in[i]) : fmax(result, in[i]);
    }
    return result;
}

/* The first operand picks one of the others, counted from 1. Past either end it picks that end. */
static double look_up(const Op *op, const double *in) {
    return in[(uint32_t)fmin(fmax(in[0], 1), op->operands - 1)];
}

static double calculate(const Op *op, const double *in) {
    switch (op->code) {
    case OP_NEGATE:
        return -in[0];
    case OP_NOT:
        return in[0] == 0;
    case OP_TRUTH:
        return in[0] != 0;
    case OP_FLOOR:
        return floor(in[0]);
    case OP_CEIL:
        return ceil(in[0]);
    case OP_ABS:
        return fabs(in[0]);
    case OP_ADD:
        return in[0] + in[1];
    case OP_SUBTRACT:
        return in[0] - in[1];
    case OP_MULTIPLY:
        return in[0] * in[1];
    case OP_LESS:
        return in[0] < in[1];
    case OP_LESS_OR_EQUAL:
        return in[0] <= in[1];
    case OP_GREATER:
        return in[0] > in[1];
    case OP_GREATER_OR_EQUAL:
        return in[0] >= in[1];
    case OP_EQUAL:
        return in[0] == in[1];
    case OP_UNEQUAL:
        return in[0] != in[1];
    case OP_MIN:
    case OP_MAX:
        return extreme(op, in);
    case OP_CLAMP:
        return fmax(fmin(in[0], in[2]), in[1]);
    case OP_TABLE:
        return look_up(op, in);
    default:
        return op->number;
    }
}

static bool jumps(const Op *op, double operand) {
    return op->code == OP_JUMP || (op->code == OP_OR) == (operand != 0);
}

double formula_run(const TnHost *host, const Formula *formula, FormulaInput input,
                   const void *data) {
    double stack[DEEPEST_STACK + 1] = {0};
    uint32_t depth = 0;
    for (uint32_t next = 0; next < formula->count;) {
        const Op *op = &formula->ops[next++];
        INVARIANT(depth >= op->operands && depth <= DEEPEST_STACK);
        depth -= op->operands;
        const double *in = &stack[depth];
        if (op->code >= OP_JUMP) {
            if (jumps(op, in[0])) {
                next = op->jump;
                depth += op->code == OP_AND || op->code == OP_OR; /* its operand is the result */
            }
        } else if (op->code >= OP_STAT && op->code <= OP_CHANCE) {
            stack[depth++] = tamed(input(data, formula, op, in[0]));
        } else {
            bool divides = op->code == OP_DIVIDE;
            stack[depth++] = tamed(divides ? divide(host, formula, op, in) : calculate(op, in));
        }
    }
    INVARIANT(depth == 1);
    return stack[0];
}

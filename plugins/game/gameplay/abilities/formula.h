/* A formula, compiled to the steps of a stack machine.
 *
 * It uses only the four operations of IEEE 754 and exact functions such as `floor`, so its result
 * has the same bits on every platform. */
#ifndef GAMEPLAY_FORMULA_H
#define GAMEPLAY_FORMULA_H

#include <stdatomic.h>
#include <tenon/yaml.h>

enum { LONGEST_FORMULA = 1000, DEEPEST_NESTING = 32, DEEPEST_STACK = 128 };

/* No step gives more, so that none can overflow to an infinity and then to NaN. */
#define LARGEST_RESULT 1e200

typedef enum Opcode {
    OP_NUMBER,
    /* These ask the world. */
    OP_STAT,
    OP_POOL,
    OP_POOL_MAX,
    OP_HAS_TAG,
    OP_EFFECT_STACKS,
    OP_EFFECT_LEFT,
    OP_STACKS,
    OP_LEVEL,
    OP_ARGUMENT,
    OP_PARAM,
    OP_CHANCE,
    /* These work on their operands alone. */
    OP_NEGATE,
    OP_NOT,
    OP_TRUTH,
    OP_FLOOR,
    OP_CEIL,
    OP_ABS,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_MIN,
    OP_MAX,
    OP_CLAMP,
    OP_TABLE,
    /* These may go on at `jump`, which is always ahead. */
    OP_JUMP,
    OP_JUMP_IF_FALSE,
    OP_AND,
    OP_OR
} Opcode;

typedef enum Party { OWNER, SOURCE, TARGET } Party;

typedef struct Op {
    Opcode code;
    Party party;
    uint32_t operands; /* how many it takes off the stack */
    uint32_t jump;
    uint32_t column; /* in the formula's text, from 1 */
    TnName name;
    double number;
} Op;

typedef struct Formula {
    const Op *ops;
    uint32_t count;
    uint32_t slot; /* where an instance of its effect keeps the result */
    uint64_t salt; /* makes its chances differ from those of other formulas */
    bool of_stat;  /* or of a pool's max or regen */
    const char *text;
    const char *place;  /* as path:line:column: */
    const TnYaml *node; /* only while the catalog is read */
    atomic_bool warned; /* of a division by zero, which any thread may meet */
} Formula;

/* Gives the value of a step that asks the world. `operand` is the odds of OP_CHANCE. */
typedef double (*FormulaInput)(const void *data, const Formula *formula, const Op *op,
                               double operand);

/* The result is always finite. A division by zero gives 0, and a warning the first time. */
double formula_run(const TnHost *host, const Formula *formula, FormulaInput input,
                   const void *data);

#endif

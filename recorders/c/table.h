#pragma once

#include "recorders/c/bytes.h"

// ---- A hash table, from numbers to blocks of memory that it owns

typedef struct OrrSlot {
    uint64_t key;
    void* value; ///< Null in a free slot.
} OrrSlot;

typedef struct OrrTable {
    OrrSlot* cells;
    size_t count, capacity;
} OrrTable;

static inline size_t orrHome(const OrrTable* table, uint64_t key) {
    return (size_t)orrMix(0, key) & (table->capacity - 1);
}

static inline OrrSlot* orrSlot(const OrrTable* table, uint64_t key) {
    size_t index = orrHome(table, key);
    while (table->cells[index].value && table->cells[index].key != key)
        index = (index + 1) & (table->capacity - 1);
    return &table->cells[index];
}

static inline void* orrFind(const OrrTable* table, uint64_t key) {
    return table->count > 0 ? orrSlot(table, key)->value : NULL;
}

/// The key's value, which starts as zeros. Null if memory has run out.
static inline void* orrFindOrAdd(OrrTable* table, uint64_t key, size_t size) {
    if (2 * table->count >= table->capacity) {
        OrrTable larger = {NULL, table->count, table->capacity > 0 ? 2 * table->capacity : 16};
        larger.cells = (OrrSlot*)calloc(larger.capacity, sizeof(OrrSlot));
        if (!larger.cells)
            return NULL;
        for (size_t index = 0; index < table->capacity; ++index)
            if (table->cells[index].value)
                *orrSlot(&larger, table->cells[index].key) = table->cells[index];
        free(table->cells);
        *table = larger;
    }
    OrrSlot* slot = orrSlot(table, key);
    if (!slot->value) {
        slot->key = key;
        slot->value = calloc(1, size);
        table->count += slot->value != NULL;
    }
    return slot->value;
}

/// The key must be there. Another may move into its slot.
static inline void orrErase(OrrTable* table, uint64_t key) {
    const size_t mask = table->capacity - 1;
    size_t hole = (size_t)(orrSlot(table, key) - table->cells);
    free(table->cells[hole].value);
    for (size_t next = (hole + 1) & mask; table->cells[next].value; next = (next + 1) & mask) {
        if (((next - orrHome(table, table->cells[next].key)) & mask) >= ((next - hole) & mask)) {
            table->cells[hole] = table->cells[next];
            hole = next;
        }
    }
    table->cells[hole].value = NULL;
    --table->count;
}

/// `release`, if there is one, frees what a value points to.
static inline void orrFreeTable(OrrTable* table, void (*release)(void*)) {
    for (size_t index = 0; index < table->capacity; ++index) {
        if (release && table->cells[index].value)
            release(table->cells[index].value);
        free(table->cells[index].value);
    }
    free(table->cells);
}

static inline int orrCompareSlots(const void* first, const void* second) {
    const uint64_t a = ((const OrrSlot*)first)->key, b = ((const OrrSlot*)second)->key;
    return (a > b) - (a < b);
}

/// Its `count` slots in the order of their keys, for the caller to free. Null if memory has run out.
static inline OrrSlot* orrSorted(const OrrTable* table) {
    OrrSlot* sorted = (OrrSlot*)calloc(table->count + 1, sizeof(OrrSlot));
    size_t count = 0;
    if (!sorted)
        return NULL;
    for (size_t index = 0; index < table->capacity; ++index)
        if (table->cells[index].value)
            sorted[count++] = table->cells[index];
    qsort(sorted, count, sizeof(OrrSlot), orrCompareSlots);
    return sorted;
}

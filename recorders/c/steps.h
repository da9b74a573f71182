#pragma once

#include "recorders/c/worlds.h"

// ---- Steps

static inline void orrSetState(OrreryWorld* world, OrrBody* body, const OrreryState* state) {
    const OrrStateRow row = {body->id,
                             state->isAsleep,
                             state->pose.position,
                             orrTurnF(state->pose.rotation),
                             orrVecF(state->velocity),
                             orrVecF(state->spin)};
    const bool hasSameX = orrGet64((const uint8_t*)&row.position) == orrGet64((const uint8_t*)&body->state.position);
    if (hasSameX && memcmp(&row, &body->state, sizeof row) == 0) // The first test is for speed.
        return;
    body->state = row;
    if (!body->hasMoved)
        orrPut(&world->moved, (const void*)&body, sizeof(OrrBody*));
    body->hasMoved = true;
}

static inline void orrerySetStates(OrreryWorld* world, const OrreryState* states, size_t count) {
    if (!orrEnterWorld(world))
        return;
    for (size_t index = 0; index < count; ++index) {
        OrrBody* body = orrBodyOf(world, states[index].body);
        if (body)
            orrSetState(world, body, &states[index]);
        else
            orrLogMistake(world, OrrStrayState);
    }
    orrLeave(world->capture);
}

static inline void orreryAddContacts(OrreryWorld* world, const OrreryContact* contacts, size_t count) {
    if (!orrEnterWorld(world))
        return;
    uint32_t a = 0, b = 0;
    world->hasContacts = true;
    for (size_t index = 0; index < count; ++index) {
        const OrreryContact* contact = &contacts[index];
        if (index == 0 || contact->a != contact[-1].a || contact->b != contact[-1].b) {
            a = orrIdOf(world, contact->a);
            b = orrIdOf(world, contact->b);
        }
        const OrrContactRow row = {
            a, b, orrVecF(contact->point), orrVecF(contact->normal), (float)contact->gap, (float)contact->impulse};
        if (a != 0 && b != 0)
            orrPut(&world->contacts, &row, sizeof row);
    }
    orrLeave(world->capture);
}

static inline void orreryAddReadings(OrreryWorld* world, const OrreryReading* readings, size_t count) {
    if (!orrEnterWorld(world))
        return;
    for (size_t index = 0; index < count; ++index) {
        const OrreryReading* reading = &readings[index];
        const OrrJoint* joint = (const OrrJoint*)orrFind(&world->joints, (uintptr_t)reading->joint);
        if (!joint)
            continue;
        OrrReadingRow row = {joint->id,
                             {0},
                             (float)reading->speed,
                             (float)reading->effort,
                             (float)reading->target,
                             orrVecF(reading->force),
                             orrVecF(reading->torque)};
        memcpy(row.coordinate, &reading->coordinate, 8);
        orrPut(&world->readings, &row, sizeof row);
    }
    orrLeave(world->capture);
}

static inline void orrPutStep(OrreryWorld* world, double seconds) {
    OrrBytes* bytes = &world->capture->pending;
    const size_t start = orrBegin(world, OrrStepTopic);
    orrPutDouble(bytes, seconds);
    orrPut8(bytes, seconds > 0 ? world->hasContacts : world->contacts.size > 0);
    orrPut32(bytes, world->moved.size / sizeof(OrrBody*));
    for (size_t at = 0; at < world->moved.size; at += sizeof(OrrBody*)) {
        OrrBody* body;
        memcpy((void*)&body, world->moved.data + at, sizeof(OrrBody*));
        orrPut(bytes, &body->state, sizeof(OrrStateRow));
        body->hasMoved = false;
    }
    bytes->hasFailed = bytes->hasFailed || world->moved.hasFailed;
    orrPutRows(bytes, &world->contacts, sizeof(OrrContactRow));
    orrPutRows(bytes, &world->readings, sizeof(OrrReadingRow));
    orrEnd(world->capture, start);
    world->moved.size = world->contacts.size = world->readings.size = 0;
}

static inline void orreryStep(OrreryWorld* world, double seconds) {
    if (!orrEnterWorld(world))
        return;
    if (!orrIsFinite(seconds) || seconds < 0) {
        orrLogMistake(world, OrrWrongLength);
        seconds = 0;
    }
    world->time += seconds;
    if (seconds > 0 || world->moved.size + world->contacts.size + world->readings.size > 0)
        orrPutStep(world, seconds);
    orrForgetUnusedShapes(world->capture);
    orrSend(world->capture);
    orrLeave(world->capture);
}

/* The narrow phase. A pair keeps its manifold until one of its bodies moves, so what sleeps costs
 * little, and the manifold is still exactly the one that would be worked out. */
#include "contacts.h"
#include "stamps.h"

enum { CONTACTS_IN_A_JOB = 512 };

typedef struct Finding {
    Contacts *contacts;
    const Joints *joints;
    const ContactMemory *earlier;
    uint32_t earlier_count;
} Finding;

static const TnMapEdge *edge_of(const Contacts *contacts, const Contact *contact) {
    return &contacts->edges.items[(size_t)(contact - contacts->all.items) - contacts->pair_count]
                .edge;
}

static void collide(const Contacts *contacts, Contact *contact) {
    const Space *space = &contacts->context->space;
    const Body *a = &space->bodies.items[contact->body_a];
    const Body *b = &space->bodies.items[contact->body_b];
    if (contact->checked > a->placed && contact->checked > b->placed) {
        return;
    }
    contact->checked = space->epoch;
    GeoTolerance tolerance = {space->settings.slop, space->settings.margin};
    const Piece *first = &space->pieces.items[contact->piece_a];
    const Piece *second = &space->pieces.items[contact->piece_b];
    if (!contact->piece_a) {
        const TnMapEdge *edge = edge_of(contacts, contact);
        GeoShape link = geo_link(edge->before, edge->from, edge->to, edge->after);
        geo_collide(&link, a->pose, &second->geometry, b->pose, tolerance, &contact->manifold);
    } else if (geo_bounds_overlap(geo_bounds_grow(first->bounds, tolerance.margin * 0.99F),
                                  second->bounds)) {
        /* That test is a little stricter than the leaves', so no pair that passes it is missing. */
        geo_collide(&first->geometry, a->pose, &second->geometry, b->pose, tolerance,
                    &contact->manifold);
    } else {
        contact->manifold.count = 0;
    }
}

/* A body that has sunk in further than it moves in a step came from below, or from the side. */
static bool came_from_above(const Context *context, const Contact *contact) {
    const GeoManifold *manifold = &contact->manifold;
    const Body *a = &context->space.bodies.items[contact->body_a];
    const Body *b = &context->space.bodies.items[contact->body_b];
    for (uint32_t i = 0; i < manifold->count; i++) {
        TnVec2 point = tn_vec2_add(a->pose.position, manifold->points[i].anchor);
        TnVec2 closing = tn_vec2_sub(body_velocity_at(a, point), body_velocity_at(b, point));
        float travel = geo_max(tn_vec2_dot(closing, manifold->normal), 0) * context->dt;
        if (manifold->points[i].separation < -(context->space.settings.margin + 1.1F * travel)) {
            return false;
        }
    }
    return true;
}

static bool faces(const Space *space, const Piece *piece, TnVec2 normal) {
    TnVec2 up = geo_rotate(space->bodies.items[piece->body].pose.rotation, piece->up);
    return tn_vec2_dot(up, normal) > LEAST_UPNESS;
}

/* A map's edge has a wall behind it, so it pushes only outwards. */
static bool is_solid(const Contacts *contacts, const Contact *contact, bool was_solid) {
    const Space *space = &contacts->context->space;
    const Piece *a = &space->pieces.items[contact->piece_a];
    const Piece *b = &space->pieces.items[contact->piece_b];
    TnVec2 normal = contact->manifold.normal;
    bool one_way = a->one_way || b->one_way;
    if (!contact->piece_a) {
        const TnMapEdge *edge = edge_of(contacts, contact);
        TnVec2 out = tn_vec2_normalize(geo_outward(tn_vec2_sub(edge->to, edge->from)));
        one_way |= edge->one_way;
        if (tn_vec2_dot(out, normal) < (edge->one_way ? LEAST_UPNESS : -0.9F)) {
            return false;
        }
    }
    if ((a->one_way && !faces(space, a, normal)) ||
        (b->one_way && !faces(space, b, geo_negate(normal)))) {
        return false;
    }
    return !one_way || was_solid || came_from_above(contacts->context, contact);
}

static void recall_impulses(Contact *contact, const ContactMemory *earlier) {
    contact->normal_impulses[0] = 0;
    contact->normal_impulses[1] = 0;
    contact->tangent_impulse = earlier ? sane_impulse(earlier->tangent) : 0;
    for (uint32_t i = 0; earlier && i < contact->manifold.count; i++) {
        uint32_t id = contact->manifold.points[i].id + 1;
        uint32_t old = earlier->ids[1] == id;
        if (earlier->ids[old] == id) {
            contact->normal_impulses[i] = sane_impulse(earlier->normal[old]);
        }
    }
}

static uint32_t stamp_of(const Contact *contact, const Body *a, const Body *b) {
    const GeoManifold *manifold = &contact->manifold;
    uint32_t stamp = stamp_vector((uint32_t)(contact->key_a ^ contact->key_b), manifold->normal);
    for (uint32_t i = 0; i < manifold->count; i++) {
        stamp = stamp_vector(stamp, manifold->points[i].anchor);
        stamp = stamp_float(stamp, manifold->points[i].separation);
    }
    stamp = stamp_vector(stamp, tn_vec2(contact->friction, contact->surface_speed));
    return stamp_driver(stamp_driver(stamp, a), b);
}

static uint32_t first_at_or_after(const Finding *finding, const Contact *contact) {
    uint32_t low = 0;
    uint32_t high = finding->earlier_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_keys(&finding->earlier[middle], contact) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* `*next` moves along the memory as the contacts do. */
static const ContactMemory *recall(const Finding *finding, const Contact *contact, uint32_t *next) {
    for (; *next < finding->earlier_count; ++*next) {
        int order = compare_keys(&finding->earlier[*next], contact);
        if (order >= 0) {
            return order == 0 ? &finding->earlier[*next] : NULL;
        }
    }
    return NULL;
}

static Link link_of(const Body *bodies, const Contact *contact, uint32_t at) {
    const Body *a = &bodies[contact->body_a];
    const Body *b = &bodies[contact->body_b];
    Link link = {at, a->kind == TN_RIGID_DYNAMIC ? contact->body_a : 0,
                 b->kind == TN_RIGID_DYNAMIC ? contact->body_b : 0, 0};
    if (a->asleep || a->drowsy || b->asleep || b->drowsy) {
        link.stamp = stamp_of(contact, a, b);
    }
    return link;
}

/* Each job writes its links where its contacts begin. */
static void find_in_chunk(void *data, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Finding *finding = data;
    Contacts *contacts = finding->contacts;
    const Body *bodies = contacts->context->space.bodies.items;
    uint32_t first = chunk * CONTACTS_IN_A_JOB;
    uint32_t end = chunk_end(chunk, CONTACTS_IN_A_JOB, contacts->all.count);
    uint32_t next = first_at_or_after(finding, &contacts->all.items[first]);
    uint32_t count = 0;
    for (uint32_t at = first; at < end; at++) {
        Contact *contact = &contacts->all.items[at];
        collide(contacts, contact);
        if (!contact->manifold.count || joints_keep_apart(finding->joints, &bodies[contact->body_a],
                                                          &bodies[contact->body_b])) {
            continue;
        }
        const ContactMemory *earlier = recall(finding, contact, &next);
        if (is_solid(contacts, contact, earlier != NULL)) {
            recall_impulses(contact, earlier);
            contact->hit_speed = -1;
            contacts->links.items[first + count++] = link_of(bodies, contact, at);
        }
    }
    contacts->chunk_counts.items[chunk] = count;
}

void contacts_find(Contacts *contacts, const Joints *joints, const Memory *memory) {
    Context *context = contacts->context;
    contacts->links.count = 0;
    pairs_update(contacts);
    uint32_t chunks = chunks_of(contacts->all.count, CONTACTS_IN_A_JOB);
    context->space.out_of_memory |= !ARRAY_RESERVE(contacts->links, contacts->all.count) ||
                                    !ARRAY_RESERVE(contacts->chunk_counts, chunks);
    if (context->space.out_of_memory || contacts->too_many) {
        return;
    }
    context->space.epoch++;
    Finding finding = {.contacts = contacts, .joints = joints};
    finding.earlier =
        TN_LIST_ITEMS(context->world, memory->contacts, ContactMemory, &finding.earlier_count);
    share_out(context, "physics.contacts", chunks, find_in_chunk, &finding);
    for (uint32_t chunk = 0; chunk < chunks; chunk++) {
        uint32_t count = contacts->chunk_counts.items[chunk];
        memmove(contacts->links.items + contacts->links.count,
                contacts->links.items + (size_t)chunk * CONTACTS_IN_A_JOB, count * sizeof(Link));
        contacts->links.count += count;
    }
}

typedef struct Remembering {
    const Contacts *contacts;
    ContactMemory *memories;
} Remembering;

static void remember_chunk(void *data, uint32_t chunk, uint32_t worker) {
    (void)worker;
    const Remembering *job = data;
    const Contacts *contacts = job->contacts;
    uint32_t end = chunk_end(chunk, 4 * CONTACTS_IN_A_JOB, contacts->links.count);
    for (uint32_t i = chunk * 4 * CONTACTS_IN_A_JOB; i < end; i++) {
        const Contact *contact = &contacts->all.items[contacts->links.items[i].contact];
        ContactMemory *memory = &job->memories[i];
        memory->key_a = contact->key_a;
        memory->key_b = contact->key_b;
        memory->tangent = sane_impulse(contact->tangent_impulse);
        for (uint32_t k = 0; k < 2; k++) {
            bool is_there = k < contact->manifold.count;
            memory->normal[k] = is_there ? sane_impulse(contact->normal_impulses[k]) : 0;
            memory->ids[k] = is_there ? (uint16_t)(contact->manifold.points[k].id + 1) : 0;
        }
    }
}

void contacts_remember(const Contacts *contacts, Memory *memory) {
    const Context *context = contacts->context;
    uint32_t count = contacts->links.count;
    Remembering job = {contacts,
                       TN_LIST_RESIZE(context->world, &memory->contacts, ContactMemory, count)};
    if (job.memories) {
        share_out(context, "physics.remember", chunks_of(count, 4 * CONTACTS_IN_A_JOB),
                  remember_chunk, &job);
    }
}

void contacts_free(Contacts *contacts) {
    ARRAY_EACH(findings, contacts->findings) {
        ARRAY_FREE(findings->pairs);
        ARRAY_FREE(findings->edges);
    }
    ARRAY_FREE(contacts->findings);
    ARRAY_FREE(contacts->all);
    ARRAY_FREE(contacts->edges);
    ARRAY_FREE(contacts->links);
    ARRAY_FREE(contacts->changes);
    ARRAY_FREE(contacts->chunk_counts);
}

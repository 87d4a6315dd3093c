// The C API: bakes a crate, shoots a hole through it, blows a corner off, and keeps a second peer in step.
#include <sunder/sunder.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const sunder_vec3 corners[] = {{-0.5F, 0, -0.5F}, {0.5F, 0, -0.5F}, {-0.5F, 1, -0.5F}, {0.5F, 1, -0.5F},
                                      {-0.5F, 0, 0.5F},  {0.5F, 0, 0.5F},  {-0.5F, 1, 0.5F},  {0.5F, 1, 0.5F}};
static const uint16_t indices[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2,
                                   1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};

/// Every call returns a status. This program just stops on an error.
static void check(sunder_status status) {
    if (status == SUNDER_OK) return;
    fprintf(stderr, "shoot_crate: %s\n", sunder_last_error());
    exit(EXIT_FAILURE);
}

static sunder_asset* bake_crate(void) {
    const sunder_part part = {.size = sizeof part,
                              .vertex_count = sizeof corners / sizeof corners[0],
                              .positions = {.first = corners},
                              .indices = {indices, sizeof indices / sizeof indices[0], sizeof indices[0]},
                              .interior_slot = 1};

    sunder_bake_options options = {.size = sizeof options};
    check(sunder_bake_options_defaults(SUNDER_PRESET_STONE, &options));
    options.pieces = 32;
    options.seed = 7;

    sunder_asset* asset = NULL;
    check(sunder_bake(&part, 1, &options, NULL, &asset));
    return asset;
}

/// A game would upload each batch that came or changed, and free each that went.
static void redraw(const sunder_body* body, const sunder_outcome* outcome, sunder_change change, sunder_mesh* mesh) {
    uint32_t count = 0;
    check(sunder_outcome_batches(outcome, change, NULL, 0, &count));
    if (count == 0) return;
    sunder_batch_id* batches = malloc(count * sizeof *batches);
    if (batches == NULL) abort();
    check(sunder_outcome_batches(outcome, change, batches, count, &count));

    for (uint32_t i = 0; i < count; ++i) {
        sunder_mesh_data drawn = {.size = sizeof drawn};
        check(sunder_body_batch_mesh(body, &batches[i], NULL, mesh));
        check(sunder_mesh_read(mesh, &drawn));
        printf("  island %" PRIu32 " has a batch of %" PRIu32 " triangles to upload\n", batches[i].island,
               drawn.index_count / 3);
    }
    free(batches);
}

/// A game would make a rigid body of the hulls and the mass.
static void spawn(const sunder_body* body, sunder_island_id island, sunder_hulls* hulls) {
    uint32_t hull_count = 0;
    check(sunder_body_hulls(body, island, hulls));
    check(sunder_hulls_read(hulls, NULL, 0, &hull_count));

    sunder_mass mass;
    check(sunder_body_mass(body, island, &mass));
    printf("  island %" PRIu32 " flies off: %.0f kg, %" PRIu32 " hulls\n", island, mass.mass, hull_count);
}

static void follow(const sunder_body* body, const sunder_outcome* outcome) {
    // A game would keep these two, and fill them again and again.
    sunder_mesh* mesh = NULL;
    sunder_hulls* hulls = NULL;
    check(sunder_mesh_create(&mesh));
    check(sunder_hulls_create(&hulls));

    redraw(body, outcome, SUNDER_CHANGE_CREATED, mesh);
    redraw(body, outcome, SUNDER_CHANGE_CHANGED, mesh);

    sunder_outcome_data changes = {.size = sizeof changes};
    check(sunder_outcome_read(outcome, &changes));
    for (uint32_t i = 0; i < changes.detached_count; ++i) {
        spawn(body, changes.detached[i], hulls);
    }

    check(sunder_mesh_destroy(mesh));
    check(sunder_hulls_destroy(hulls));
}

/// The edit is all that would cross the network.
static void send_to(sunder_body* peer, const sunder_outcome* outcome) {
    sunder_outcome_data changes = {.size = sizeof changes};
    check(sunder_outcome_read(outcome, &changes));

    sunder_outcome* echo = NULL;
    check(sunder_outcome_create(&echo));
    check(sunder_body_apply(peer, changes.edit, changes.edit_size, echo));
    check(sunder_outcome_destroy(echo));
}

static void shoot(sunder_body* body, sunder_island_id island, sunder_outcome* outcome) {
    sunder_cut bullet = {.size = sizeof bullet};
    check(sunder_cut_defaults(SUNDER_CUT_BORE, &bullet));
    bullet.from = (sunder_vec3){0, 0.5F, 1};
    bullet.to = (sunder_vec3){0, 0.5F, -1};
    bullet.radius = 0.04F;
    check(sunder_body_cut(body, island, &bullet, NULL, outcome));

    // The summaries are enough for dust. The plugs' meshes are made only if `sunder_outcome_ejecta` is called.
    uint32_t summaries = 0;
    check(sunder_outcome_plug_summaries(outcome, NULL, 0, &summaries));
    printf("A bullet goes through, and throws out %" PRIu32 " puffs of dust.\n", summaries);
}

static void blow_up(sunder_body* body, sunder_island_id island, sunder_outcome* outcome) {
    const sunder_blow blast = {
        .size = sizeof blast, .kind = SUNDER_BLOW_BLAST, .at = {0.5F, 1, 0.5F}, .inner = 0.4F, .outer = 0.9F};
    check(sunder_body_strike(body, island, &blast, NULL, outcome));
    puts("A blast takes a corner off.");
}

static uint64_t digest_of(const sunder_body* body) {
    uint64_t digest = 0;
    check(sunder_body_digest(body, &digest));
    return digest;
}

int main(void) {
    sunder_asset* crate = bake_crate();
    sunder_body* body = NULL;
    sunder_body* peer = NULL;
    sunder_outcome* outcome = NULL;
    check(sunder_body_create(crate, NULL, &body));
    check(sunder_body_create(crate, NULL, &peer));
    check(sunder_outcome_create(&outcome));

    sunder_body_data state = {.size = sizeof state};
    check(sunder_body_read(body, &state));
    printf("Sunder %s baked a crate into %" PRIu32 " fragments.\n", sunder_version(), state.fragment_count);

    shoot(body, state.standing, outcome);
    follow(body, outcome);
    send_to(peer, outcome);

    blow_up(body, state.standing, outcome);
    follow(body, outcome);
    send_to(peer, outcome);

    printf("The crate's digest is %016" PRIx64 ", and the peer's is %s.\n", digest_of(body),
           digest_of(peer) == digest_of(body) ? "the same" : "another");

    check(sunder_outcome_destroy(outcome));
    check(sunder_body_destroy(peer));
    check(sunder_body_destroy(body));
    check(sunder_asset_destroy(crate));
    return EXIT_SUCCESS;
}

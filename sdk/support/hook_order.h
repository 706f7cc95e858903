/* The place of each stock plugin's hook within its moment. Hooks run by ascending order, and those
 * of equal order in the order in which their plugins started. A hook that is not named here runs at
 * 0, or at one of the SDK's TN_READY_, TN_POLL_ and TN_TICK_ orders.
 *
 * docs/architecture.md shows a tick, and a test holds that page to what `tenon graph` prints. Games
 * place their own hooks between these, so add numbers and do not change them. */
#ifndef SUPPORT_HOOK_ORDER_H
#define SUPPORT_HOOK_ORDER_H

#include <stdint.h>
#include <tenon/ecs.h>
#include <tenon/input.h>

enum {
    READY_BUILD_STATE_SETS = TN_READY_SCHEDULE + 1,
    READY_OPEN_UI_DOCUMENTS = TN_READY_SCHEDULE + 10,
    /* After a save has been loaded, and before the first scene is spawned. */
    READY_FOLLOW_CATALOG = TN_READY_LOAD + 50,
    READY_RESUME_WATCHED_WORLD = TN_READY_LOAD + 50,
    READY_INDEX_COLLIDERS = TN_READY_STARTUP - 1,
    READY_START_FIRST_STATE = TN_READY_STARTUP + 50,
    READY_PUT_ON_GROUND = TN_READY_STARTUP + 60,
    READY_BIND_UI = TN_READY_STARTUP + 100,
    READY_PLACE_CAMERAS = 1000,
    READY_GO_ONLINE = 2000,
    /* Late, so that a game that cannot start leaves the old file as it was. */
    READY_OPEN_SOUND_FILE = INT32_MAX - 1,
    /* A recording starts from the world as every other plugin has left it. */
    READY_FIRST_RECORDED_WORLD = INT32_MAX
};

/* After the checks that ask for assets. */
enum { CHECK_FINISH_LOADS = 1000 };

enum {
    FRAME_BEGIN_WATCH_FILES = INT32_MIN,
    FRAME_BEGIN_INSPECTOR = -10000,
    /* After the hooks that announce changed files, so that a headless frame shows the change. */
    FRAME_BEGIN_COLLECT_ASSETS = 500,
    /* At once, since that has freed the old versions of maps. */
    FRAME_BEGIN_FOLLOW_MAPS = FRAME_BEGIN_COLLECT_ASSETS + 1,
    FRAME_BEGIN_WORLD = INT32_MAX
};

/* After `input`, whose events may close the window. */
enum { POLL_POINTER_RAYS = 50, POLL_NET = 100 };

enum {
    TICK_ROLL_BACK = INT32_MIN,
    TICK_PREPARE_DRAWING = -1000,
    /* What has loaded is input, so it is posted before a recording takes over the input. */
    TICK_POST_LOADED_ASSETS = -1000,
    TICK_EXCHANGE_INPUT = TN_TICK_BEGIN - 30,
    TICK_PLAY_INPUT = TN_TICK_BEGIN - 20,
    TICK_REPEAT_INPUT = TN_TICK_BEGIN - 15,
    TICK_RECORD_INPUT = TN_TICK_BEGIN - 10,
    TICK_FOLLOW_STATE_STACK = TN_TICK_BEGIN - 1,
    TICK_APPLY_INSPECTOR_EDITS = TN_TICK_APPLY_INPUT + 1,
    TICK_AIM_POINTER_RAYS = TN_TICK_APPLY_INPUT + 2,
    /* The next four are hooks and not systems, so that they run whichever sets are switched on. */
    TICK_PATCH_EDITED_SCENES = -140,
    TICK_FOLLOW_EDITED_MAPS = -135,
    TICK_REMEMBER_POSES = -130,
    TICK_COUNT_LOADED_ASSETS = -120,
    TICK_BEFORE_SYSTEMS = TN_TICK_SYSTEMS - 2,
    TICK_COUNT_STATE_REQUESTS = TN_TICK_SYSTEMS - 1,
    TICK_INDEX_COLLIDERS = TN_TICK_SYSTEMS - 1,
    TICK_PUT_ON_GROUND = 90,
    TICK_TIDY_HIERARCHY = 100,
    TICK_MOVE_CAMERAS = TN_TICK_END + 1,
    TICK_HASH_WORLD = TN_TICK_END + 10,
    TICK_COMPARE_RUNS = TICK_HASH_WORLD + 10,
    TICK_RECORD_HISTORY = 10000
};

enum {
    UPDATE_SEND_TO_PEERS = -2000,
    UPDATE_PREPARE_DRAWING = -1000,
    UPDATE_BIND_UI = -100,
    UPDATE_STATES = -50,
    UPDATE_TOUCH_CONTROLS = 9000,
    UPDATE_INSPECTOR = 10000,
    UPDATE_SHOW_BUILD_PROBLEMS = INT32_MAX
};

enum { RENDER_PLACE_CAMERAS = -1000, RENDER_FOLLOW_MAPS = -900, RENDER_SUBMIT_FRAME = 1000 };

/* Among the input filters: after the inspector's, and before the UI's. A finger that this one keeps
 * is no mouse. */
enum { FILTER_TOUCH_CONTROLS = -151 };

/* Before the frame's sounds are played on the device. */
enum { AUDIO_WATCH_DEVICE = -100 };

enum {
    FRAME_END_WORLD = INT32_MIN,
    FRAME_END_INSPECTOR = 10000,
    FRAME_END_WRITE_TRACE = INT32_MAX
};

enum {
    /* Before any hook that may fail, so that the exit status is that of the frames. */
    FINISH_RESTART_WATCHED_GAME = INT32_MIN,
    FINISH_LEAVE_FRAME = INT32_MIN,
    /* So that the save, the report and the recording end on a confirmed tick. */
    FINISH_LEAVE_MATCH = -2000,
    FINISH_TAKE_SCREENSHOT = -1000,
    FINISH_SAVE = -1,
    /* After the save and the report, which are to hold the world as it was played. */
    FINISH_STOP_STATES = 100,
    FINISH_DISPOSE_SYSTEMS = INT32_MAX,
    FINISH_WRITE_TRACE = INT32_MAX
};

#endif

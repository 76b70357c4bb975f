#include "transform/interpreter/interpreter.h"

#define REGISTRY_SETTINGS "settings"

ScheduleSettings *schedule_settings(Context *context)
{
    const void *settings = context_find(context, REGISTRY_SETTINGS, str("schedules"));
    if (!settings) {
        settings = ARENA_NEW(context_arena(context), ScheduleSettings);
        context_register(context, REGISTRY_SETTINGS, "schedules", settings);
    }
    return (ScheduleSettings *)settings;
}

bool schedule_checks_parse(Str text, ScheduleChecks *checks)
{
    static const char *const names[] = {
        [CHECKS_ON] = "on", [CHECKS_STRICT] = "strict", [CHECKS_OFF] = "off"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_is(text, names[i])) {
            *checks = (ScheduleChecks)i;
            return true;
        }
    }
    return false;
}

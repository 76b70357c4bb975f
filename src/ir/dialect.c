#include "ir/dialect.h"

bool dialect_defines_type(const Dialect *dialect, const Type *type)
{
    for (const TypeDef *const *def = dialect->types; def && *def; def++)
        if (type->def == *def)
            return true;
    return false;
}

bool dialect_defines_attr(const Dialect *dialect, const Attr *attr)
{
    for (const AttrDef *const *def = dialect->attrs; def && *def; def++)
        if (attr->def == *def)
            return true;
    return false;
}

/* Wine 8 lacks the class UISettings, which Qt asks for the system's colours. It does not ship. */
typedef unsigned char Colour[4];
typedef struct Object { void **methods; } Object;

static int any_interface(Object *self, void *wanted, Object **found) { *found = self; return 0; }
static int count(void) { return 1; }

static int colour_of(Object *self, int kind, Colour colour)
{
    const int background = 0;
    colour[0] = 255;
    colour[1] = colour[2] = colour[3] = kind == background ? 255 : 64;
    return 0;
}

/* Six methods that every class has, and then the one that Qt calls. */
static void *settings_methods[] = {any_interface, count, count, 0, 0, 0, colour_of};
static Object settings = {settings_methods};

static int make_settings(Object *self, Object **made) { *made = &settings; return 0; }

static void *factory_methods[] = {any_interface, count, count, 0, 0, 0, make_settings};
static Object factory = {factory_methods};

int DllGetActivationFactory(void *name, Object **found) { *found = &factory; return 0; }

// Checks examples/csharp/Native.cs against the library and the C compiler. The stage `languages` runs it.
//
//     CheckNative.exe functions   finds each function in the library, and prints its name
//     CheckNative.exe layouts     prints C that compiles only if each struct and constant is as the headers have it
//     CheckNative.exe calls       passes each kind of argument that the example does not
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Sunder;
using static Sunder.Native;

static class CheckNative
{
    static string SnakeCase(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    static string CName(Type type) => "sunder_" + (type == typeof(MassProperties) ? "mass" : SnakeCase(type.Name));

    /// <summary>`Joints2` is `joints[2]`, and `InertiaY` begins at `inertia[3]`. `Padding2` is no array.</summary>
    static string CName(FieldInfo field)
    {
        if (field.Name.StartsWith("Inertia")) return $"inertia[{3 * (field.Name.Last() - 'X')}]";
        return Regex.Replace(SnakeCase(field.Name), @"(?<!padding)\d+$", "[$0]");
    }

    static void Claim(string condition) => Console.WriteLine($"_Static_assert({condition}, \"{condition}\");");

    static void PrintFunctions()
    {
        foreach (MethodInfo method in typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            Marshal.Prelink(method);
            Console.WriteLine(method.Name);
        }
    }

    static void PrintStruct(Type type)
    {
        Claim($"sizeof({CName(type)}) == {Marshal.SizeOf(type)}");
        foreach (FieldInfo field in type.GetFields())
        {
            Claim($"offsetof({CName(type)}, {CName(field)}) == {Marshal.OffsetOf(type, field.Name)}");
            if (field.Name.StartsWith("Inertia")) continue;

            string member = $"(({CName(type)}*)0)->{CName(field)}";
            Claim($"sizeof({member}) == {Marshal.SizeOf(field.FieldType.IsEnum ? typeof(uint) : field.FieldType)}");
            Claim($"_Generic({member}, float: 1, default: 0) == {(field.FieldType == typeof(float) ? 1 : 0)}");
        }
    }

    static void PrintEnum(Type type)
    {
        string prefix = type == typeof(Status) ? "sunder" : Regex.Replace(CName(type), "_kind$", "");
        foreach (object value in Enum.GetValues(type))
        {
            Claim($"{prefix}_{SnakeCase(value.ToString())} == {(uint)value}".ToUpperInvariant());
        }
    }

    static void PrintLayouts()
    {
        Console.WriteLine("#include <sunder/sunder.h>");
        Type[] types = typeof(Native).Assembly.GetExportedTypes().Where(type => type.IsValueType).ToArray();
        Require(types.Contains(typeof(Vec3)) && types.Contains(typeof(BakeOptions)), "the structs are found");
        foreach (Type type in types)
        {
            if (type.IsEnum) PrintEnum(type);
            else PrintStruct(type);
        }
        Claim($"SUNDER_NONE == (uint32_t){None} && SUNDER_NO_JOINT == {NoJoint}");
        Claim($"SUNDER_UNLIMITED_WORK == {UnlimitedWork}U");
    }

    static void Require(bool holds, string what)
    {
        if (!holds) throw new Exception($"Expected that {what}.");
    }

    static void CheckArrays()
    {
        var bonds = new[] { new Bond { Size = Marshal.SizeOf<Bond>(), A = 4, B = 9 } };
        var groups = new int[3];
        Interop.Check(sunder_find_islands(new[] { 4, 7, 9 }, 3, bonds, 1, groups));
        Require(groups.SequenceEqual(new[] { 0, 1, 0 }), "the bond joins the first fragment and the last");
    }

    static void CheckCallbackAndNull()
    {
        LevelCastRayCallback castRay = (IntPtr context, ref Vec3 from, ref Vec3 to, ref Vec3 at, ref Vec3 normal) =>
        {
            at = new Vec3((int)context, 0, 0);
            normal = new Vec3(0, 1, 0);
            return 1;
        };
        var level = new Level
        {
            Size = Marshal.SizeOf<Level>(),
            CastRay = Marshal.GetFunctionPointerForDelegate(castRay),
            Context = (IntPtr)42,
        };
        var spray = new Spray { Size = Marshal.SizeOf<Spray>(), Normal = new Vec3(0, 1, 0), Count = 2 };
        var stains = new[] { new Stain { Size = Marshal.SizeOf<Stain>() }, new Stain() };
        Interop.Check(sunder_spray_land(ref spray, ref level, IntPtr.Zero, stains, stains.Length, out int count));
        GC.KeepAlive(castRay);
        Require(count == 2 && stains[1].At.X == 42, "both drops land where the callback says");
    }

    static void Main(string[] words)
    {
        switch (words.Single())
        {
            case "functions":
                PrintFunctions();
                break;
            case "layouts":
                PrintLayouts();
                break;
            case "calls":
                CheckArrays();
                CheckCallbackAndNull();
                break;
            default:
                throw new ArgumentException("Give functions, layouts or calls.");
        }
    }
}

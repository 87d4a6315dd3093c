// The part of <sunder/sunder.h> that the example uses. Every struct is blittable, so the rest is declared likewise.
using System;
using System.Runtime.InteropServices;

namespace Sunder
{
    /// <summary>It has the layout of Unity's and Godot's Vector3.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct MassProperties
    {
        public float Mass;
        public Vec3 Center;
        public Vec3 InertiaX, InertiaY, InertiaZ;
    }

    public enum Preset : uint { None, Stone, Wood, Glass, Flesh }

    public enum Surface : uint { Skin, Cut, Patch, Sheet }

    /// <summary>One draw, which is a submesh in Unity and a surface in Godot.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Primitive
    {
        internal int Size;
        public Surface Surface;
        public int Slot, FirstIndex, IndexCount, FirstVertex, VertexCount, HasTangents, UvSetCount, ColorSetCount;
    }

    internal static class Native
    {
        // sunder_c.dll, libsunder_c.so or libsunder_c.dylib. Where it is linked statically, as on iOS: "__Internal".
        const string Library = "sunder_c";

        public const uint Blast = 4;
        public const uint Bore = 1;

        [StructLayout(LayoutKind.Sequential)]
        public struct View
        {
            public IntPtr First;
            public int Stride;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct IndexView
        {
            public IntPtr First;
            public int Count, Width;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Part
        {
            public int Size, VertexCount;
            public View Positions;
            public IndexView Indices;
            public View Normals, Tangents, Joints, Weights;
            public IntPtr UvSets, ColorSets;
            public int UvSetCount, ColorSetCount;
            public IntPtr Transform, Material, Name;
            public uint Slot, InteriorSlot, Role, KeepGroup;
            public ulong Tag;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct BakeOptions
        {
            public int Size;
            public uint Pieces, Seed, Pattern;
            public float PlaneJitter, SizeSpread, WeakAxis, Sharpness, MinFraction;
            public uint MaxDepth;
            public float Concavity;
            public uint ColliderPoints;
            public float Thickness, Relief, Soften, EjectaSoften;
            public IntPtr Material, Cells, Sites, Bores, Anchors, JointParents;
            public int CellCount, SiteCount, BoreCount, AnchorCount, JointCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Blow
        {
            public int Size;
            public uint Kind;
            public Vec3 At, From, To, Direction, A, B, C;
            public float Inner, Outer, Impulse;
            public uint Pieces;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Cut
        {
            public int Size;
            public uint Kind;
            public Vec3 At, From, To, Normal, Direction;
            public float Radius;
            public uint Sides;
            public float Jaggedness, Flare;
            public uint Shatter, Pieces;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct BodyData
        {
            public int Size, Standing, IslandCount, FragmentCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct OutcomeData
        {
            public int Size, Reached, GaveWay;
            public float WallArea;
            public int DetachedCount, EditSize;
            public IntPtr Detached, Edit;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct MeshData
        {
            public int Size;
            public Vec3 Origin;
            public ulong Key;
            public int VertexCount, IndexCount, UvSetCount, ColorSetCount;
            public IntPtr Positions, Normals, Tangents, UvSets, ColorSets, Joints, Weights, Indices;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Hull
        {
            public int Size;
            public Vec3 Origin;
            public int PointCount, IndexCount;
            public IntPtr Points, Indices;
        }

        [DllImport(Library)] public static extern IntPtr sunder_last_error();
        [DllImport(Library)] public static extern int sunder_handle_count();

        [DllImport(Library)] public static extern uint sunder_bake_options_defaults(Preset preset, ref BakeOptions o);
        [DllImport(Library)] public static extern uint sunder_bake(
            Part[] parts, int count, ref BakeOptions options, IntPtr services, out IntPtr asset);
        [DllImport(Library)] public static extern uint sunder_asset_load(
            byte[] data, int count, IntPtr allocator, out IntPtr asset);
        [DllImport(Library)] public static extern uint sunder_asset_destroy(IntPtr asset);

        [DllImport(Library)] public static extern uint sunder_body_create(
            IntPtr asset, IntPtr options, out IntPtr body);
        [DllImport(Library)] public static extern uint sunder_body_destroy(IntPtr body);
        [DllImport(Library)] public static extern uint sunder_body_read(IntPtr body, ref BodyData data);
        [DllImport(Library)] public static extern uint sunder_body_digest(IntPtr body, out ulong digest);
        [DllImport(Library)] public static extern uint sunder_body_strike(
            IntPtr body, int island, ref Blow blow, IntPtr options, IntPtr outcome);
        [DllImport(Library)] public static extern uint sunder_cut_defaults(uint kind, ref Cut cut);
        [DllImport(Library)] public static extern uint sunder_body_cut(
            IntPtr body, int island, ref Cut cut, IntPtr options, IntPtr outcome);
        [DllImport(Library)] public static extern uint sunder_body_mesh(
            IntPtr body, int island, IntPtr options, IntPtr mesh);
        [DllImport(Library)] public static extern uint sunder_body_hulls(IntPtr body, int island, IntPtr hulls);
        [DllImport(Library)] public static extern uint sunder_body_mass(
            IntPtr body, int island, out MassProperties mass);

        [DllImport(Library)] public static extern uint sunder_outcome_create(out IntPtr outcome);
        [DllImport(Library)] public static extern uint sunder_outcome_destroy(IntPtr outcome);
        [DllImport(Library)] public static extern uint sunder_outcome_read(IntPtr outcome, ref OutcomeData data);

        [DllImport(Library)] public static extern uint sunder_mesh_create(out IntPtr mesh);
        [DllImport(Library)] public static extern uint sunder_mesh_destroy(IntPtr mesh);
        [DllImport(Library)] public static extern uint sunder_mesh_read(IntPtr mesh, ref MeshData data);
        [DllImport(Library)] public static extern uint sunder_mesh_primitives(
            IntPtr mesh, [In, Out] Primitive[] primitives, int capacity, out int count);

        [DllImport(Library)] public static extern uint sunder_hulls_create(out IntPtr hulls);
        [DllImport(Library)] public static extern uint sunder_hulls_destroy(IntPtr hulls);
        [DllImport(Library)] public static extern uint sunder_hulls_read(
            IntPtr hulls, [In, Out] Hull[] list, int capacity, out int count);
    }
}

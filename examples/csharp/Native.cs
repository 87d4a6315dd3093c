// Generated from bindings/c/include by tools/bindings/generate.py. Do not edit.
// The whole C API, through P/Invoke. The rules that every call follows are at the top of <sunder/sunder.h>.
//
// A handle, and a pointer in a struct, is an IntPtr. A uint32_t is an int, so SUNDER_NONE is -1, and a sunder_bool is
// 0 or 1. Set a struct's Size to Marshal.SizeOf before you pass it. Where an argument may be null, an overload takes
// IntPtr.Zero. For a callback, give Marshal.GetFunctionPointerForDelegate, and keep the delegate alive.
using System;
using System.Runtime.InteropServices;

namespace Sunder
{
    public enum Preset : uint
    {
        None = 0,
        /// <summary>Blocky chunks with rough faces.</summary>
        Stone = 1,
        /// <summary>Long splinters along the grain.</summary>
        Wood = 2,
        /// <summary>Pointed shards of very unequal size, with clean faces.</summary>
        Glass = 3,
        /// <summary>Rounded, torn lumps that bleed.</summary>
        Flesh = 4,
        /// <summary>Masonry, which is as weak as its joints.</summary>
        Brick = 5,
        /// <summary>Soft, light and crumbling.</summary>
        Plaster = 6,
        /// <summary>Fired pottery, which breaks into pointed shards.</summary>
        Clay = 7,
        /// <summary>Mild steel.</summary>
        Metal = 8,
        /// <summary>Strong, with a grain along its length.</summary>
        Bone = 9,
    }

    /// <summary>Skin, cut and patch together are closed.</summary>
    public enum Surface : uint
    {
        /// <summary>The source's surface.</summary>
        Skin = 0,
        /// <summary>An inside face, made by a cut.</summary>
        Cut = 1,
        /// <summary>Closes a hole in the source.</summary>
        Patch = 2,
        /// <summary>Source surface that encloses nothing.</summary>
        Sheet = 3,
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X;
        public float Y;
        public float Z;

        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    /// <summary>
    /// One draw. Its indices stay within its own run of vertices, but count from the mesh's first vertex.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Primitive
    {
        public int Size;
        public Surface Surface;
        /// <summary>The part's <c>slot</c> for skin and sheet, its <c>interior_slot</c> for cut and patch.</summary>
        public int Slot;
        public int FirstIndex;
        public int IndexCount;
        public int FirstVertex;
        public int VertexCount;
        /// <summary>
        /// The channels that mean something here. The others hold filler: some tangent, zero UVs, white.
        /// </summary>
        public int HasTangents;
        public int UvSetCount;
        public int ColorSetCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct MassProperties
    {
        /// <summary>Always above 0.</summary>
        public float Mass;
        public Vec3 Center;
        /// <summary>The symmetric tensor about <c>center</c>, along the model's axes.</summary>
        public Vec3 InertiaX, InertiaY, InertiaZ;
    }

    public static class Native
    {
        // sunder_c.dll, libsunder_c.so or libsunder_c.dylib. Define SUNDER_STATIC_C where it is linked in, as on iOS.
#if SUNDER_STATIC_C
        const string Library = "__Internal";
#else
        const string Library = "sunder_c";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        /// <summary>As an id, nothing.</summary>
        public const int None = -1;
        /// <summary>As a frontier's count of pieces, all that there are.</summary>
        public const int Finest = -1;
        public const int NoJoint = 65535;
        /// <summary>
        /// A batch is one fragment, or has no more triangles than this. Open cut faces that are not flat add to that.
        /// </summary>
        public const int MaxBatchTriangles = 4096;
        /// <summary>As an amount of work, all that it takes.</summary>
        public const ulong UnlimitedWork = 18446744073709551615;
        /// <summary>In an assembly.</summary>
        public const int MaxModules = 16384;
        /// <summary>The most bores that one call takes.</summary>
        public const int MaxBores = 256;
        /// <summary>As a slice's radius, and its default: no limit.</summary>
        public const float WholePlane = 1e+30f;
        /// <summary>If so many attacks are waiting, another fails with <c>SUNDER_LIMIT_EXCEEDED</c>.</summary>
        public const int MaxWaitingAttacks = 4096;

        /// <summary>Later releases may add more.</summary>
        public enum Status : uint
        {
            Ok = 0,
            /// <summary>A mesh, a cell, a blow, stored bytes, a pointer or a struct's size is wrong.</summary>
            InvalidInput = 1,
            /// <summary>An option is out of its range.</summary>
            InvalidOption = 2,
            /// <summary>An id names nothing.</summary>
            UnknownId = 3,
            /// <summary>The job is past a documented limit.</summary>
            LimitExceeded = 4,
            /// <summary>The caller asked to stop.</summary>
            Canceled = 5,
            /// <summary>The input is valid, but from a later release.</summary>
            Unsupported = 6,
            /// <summary>An id names something that is gone: replaced or released.</summary>
            RetiredId = 7,
            /// <summary>A body would have more fragments than its budget.</summary>
            OverBudget = 8,
            /// <summary>An edit or a snapshot is sound, but belongs to another asset or body.</summary>
            Mismatch = 9,
            /// <summary>A handle is null, destroyed or of another type.</summary>
            InvalidHandle = 10,
            OutOfMemory = 11,
            /// <summary>The system refused a thread, or a callback threw.</summary>
            Failed = 12,
        }

        public enum Pattern : uint
        {
            /// <summary>One plane after another, so that every coarser frontier exists too.</summary>
            Planes = 0,
            /// <summary>The cells of <c>pieces</c> sites, in one step.</summary>
            Voronoi = 1,
            /// <summary>Along the joints of courses of <c>brick_size</c>.</summary>
            Brick = 2,
        }

        /// <summary>The texture of cut faces. See interior.h.</summary>
        public enum Interior : uint
        {
            Stone = 0,
            Wood = 1,
            Glass = 2,
            Flesh = 3,
            Brick = 4,
            Plaster = 5,
            Clay = 6,
            Metal = 7,
            Bone = 8,
        }

        /// <summary>What a bullet leaves.</summary>
        public enum BulletHole : uint
        {
            /// <summary>A chipped crater, and a wider one where it comes out.</summary>
            Crater = 0,
            /// <summary>A narrow hole, with splinters torn out along the grain.</summary>
            Splinters = 1,
            /// <summary>A hole with radial cracks. What later cracks cut off falls out.</summary>
            Cracks = 2,
            /// <summary>A round hole as wide as the bullet.</summary>
            Clean = 3,
            /// <summary>A small entry and a wide, ragged exit.</summary>
            Torn = 4,
        }

        /// <summary>They differ only when the bake's <c>soften</c> is above 0.</summary>
        public enum Form : uint
        {
            /// <summary>Only as an option: from a body, the form that it has now; from an asset, loose.</summary>
            Automatic = 0,
            /// <summary>Fully softened: for a fragment on its own.</summary>
            Loose = 1,
            /// <summary>Skin and rims stay where they were, so that bonded fragments show no cracks.</summary>
            Seated = 2,
        }

        public enum BondKind : uint
        {
            /// <summary>The two share a flat face, or the edge of a sheet.</summary>
            Surface = 0,
            /// <summary>Their shells cross or nearly touch. The area is an estimate.</summary>
            Contact = 1,
            /// <summary>A part that touches nothing, held weakly to its nearest neighbour.</summary>
            Tie = 2,
        }

        /// <summary>No id is in two of these lists, and each is by ascending id.</summary>
        public enum Change : uint
        {
            Created = 0,
            Changed = 1,
            Retired = 2,
        }

        /// <summary>It seeds a wound's blood, with the position, and changes nothing else.</summary>
        public enum WoundKind : uint
        {
            /// <summary>One side of a broken bond or of a slice.</summary>
            Severance = 0,
            /// <summary>The entry or the exit of a bore.</summary>
            Channel = 1,
        }

        /// <summary>Why there are fewer fragments than were asked for.</summary>
        public enum Shortfall : uint
        {
            None = 0,
            /// <summary>That option stopped the cuts.</summary>
            MinFraction = 1,
            /// <summary>Likewise.</summary>
            MaxDepth = 2,
            /// <summary>All that is left is kept whole.</summary>
            Kept = 3,
            /// <summary>Planes missed what is left, or Voronoi cells held nothing.</summary>
            Missed = 4,
        }

        /// <summary>Each says what a repair's <c>count</c> counts.</summary>
        public enum RepairKind : uint
        {
            /// <summary>Vertices joined to another at the same position.</summary>
            Joined = 0,
            /// <summary>Triangles left out because two of their corners are one point.</summary>
            Collapsed = 1,
            /// <summary>Triangles turned to agree with the rest of their shell.</summary>
            Rewound = 2,
            /// <summary>Triangles of a shell that was inside out.</summary>
            TurnedOutward = 3,
            /// <summary>Triangles of an inward shell that lies inside another, and stays hollow.</summary>
            Cavity = 4,
            /// <summary>Edges of a hole that was closed.</summary>
            Patched = 5,
            /// <summary>Triangles of a shell that is treated as a sheet.</summary>
            Sheet = 6,
            /// <summary>Triangles that had no usable normals.</summary>
            MadeNormals = 7,
            /// <summary>Supplied cells left out because nothing of the subject is in them.</summary>
            EmptyCell = 8,
            /// <summary>Vertices welded across a hairline gap, or joined to an edge.</summary>
            Stitched = 9,
            /// <summary>Triangles that are drawn but weigh nothing, such as copies and outlines.</summary>
            NoMatter = 10,
        }

        /// <summary>Each names the fields that it reads.</summary>
        public enum CutKind : uint
        {
            /// <summary>
            /// <c>from</c>, <c>to</c>, <c>radius</c>, <c>sides</c>, <c>jaggedness</c>, <c>flare</c>, <c>shatter</c>,
            /// <c>split</c>. A bullet's channel, which leaves a pit if it ends inside. What was in it comes back as
            /// ejecta. In a pose, it goes through the first limb that it meets, and stops short of any other.
            /// </summary>
            Bore = 1,
            /// <summary>
            /// <c>at</c>, <c>normal</c>, <c>radius</c>. A plane that severs what it crosses. Unless the radius is
            /// <c>SUNDER_WHOLE_PLANE</c>, only a disc cuts: it severs a section that it covers by half or more, and
            /// wears one that it only nicks. In a pose, it cuts only the limb that <c>at</c> is on or nearest.
            /// </summary>
            Slice = 2,
            /// <summary>
            /// <c>at</c>, <c>radius</c>, <c>pieces</c>, <c>direction</c>. Cuts a spider's web around a point, and frees
            /// the inner part.
            /// </summary>
            Burst = 3,
        }

        /// <summary>What a bore leaves of the fragments that it crosses.</summary>
        public enum Split : uint
        {
            /// <summary>It splits them if it is over a third as wide as the baked fragments that it crosses.</summary>
            Automatic = 0,
            /// <summary>
            /// Each becomes a ring of convex shards that stay bonded. Their colliders leave the channel open.
            /// </summary>
            Always = 1,
            /// <summary>
            /// Each is replaced by one with a hole in it, which has the same collider. Rays pass through the hole. One
            /// with many holes is halved, and one that has lost a quarter of its matter crumbles into ejecta.
            /// </summary>
            Never = 2,
        }

        public enum Role : uint
        {
            /// <summary>Each shell is a solid, unless it is shallow, a sleeve, or plainly open.</summary>
            Automatic = 0,
            /// <summary>Holes are patched and cuts are capped, whatever the shape.</summary>
            Solid = 1,
            /// <summary>A surface with no inside, such as a cape or a pane: no patches and no caps.</summary>
            Sheet = 2,
            /// <summary>Never cut. It is one fragment, or part of one: see <c>keep_group</c>.</summary>
            Kept = 3,
        }

        /// <summary>Each names the fields that it reads.</summary>
        public enum BlowKind : uint
        {
            /// <summary>
            /// <c>at</c>, <c>inner</c>, <c>outer</c>. Spreads along bonds from the nearest fragment, so it does not
            /// jump a gap.
            /// </summary>
            Projectile = 1,
            /// <summary><c>from</c>, <c>to</c>, <c>inner</c>, <c>outer</c>. Reaches the bonds near a segment.</summary>
            Slash = 2,
            /// <summary>
            /// <c>a</c>, <c>b</c>, <c>c</c>. A swept triangle, which severs each bond whose two cells have their
            /// centres on either side.
            /// </summary>
            Blade = 3,
            /// <summary><c>at</c>, <c>inner</c>, <c>outer</c>. Reaches the bonds near a point.</summary>
            Blast = 4,
            /// <summary>
            /// <c>at</c>, <c>direction</c>, <c>inner</c>, <c>outer</c>. A blast that a bond feels as far as its normal
            /// lies along the direction.
            /// </summary>
            Pull = 5,
            /// <summary>
            /// <c>at</c>, <c>impulse</c>, <c>pieces</c>. Breaks the island along the modes that
            /// <c>sunder_bake_modes</c> found.
            /// </summary>
            Impact = 6,
        }

        public enum Scope : uint
        {
            /// <summary>The unbroken bonds of the island that is struck.</summary>
            Island = 0,
            /// <summary>Every bond of the body, broken or not, as if nothing had come loose.</summary>
            Graph = 1,
        }

        /// <summary>Each names the fields that it reads.</summary>
        public enum HarmKind : uint
        {
            /// <summary>
            /// <c>from</c>, <c>to</c>, <c>radius</c>, <c>energy</c>. It spends a material's hardness times its
            /// cross-section for each metre, and stops at <c>to</c> or when it has no energy left. A kept fragment
            /// slows it, and is not cut.
            /// </summary>
            Bullet = 1,
            /// <summary>
            /// <c>at</c>, <c>radius</c>, <c>energy</c>. It cuts the matter near its centre into chunks, frees those
            /// that it overloads, and throws them clear. Matter in the way shields what is behind.
            /// </summary>
            Explosion = 2,
            /// <summary>
            /// <c>at</c>, <c>direction</c>, <c>energy</c>. It breaks the matter around a contact as a small explosion
            /// does, and snaps a loose island wherever the shock bends it too far. Under a threshold that follows from
            /// the material and the island's size, it does nothing.
            /// </summary>
            Collision = 3,
        }

        /// <summary>Later releases may add more.</summary>
        public enum SceneEventKind : uint
        {
            /// <summary>A bullet or a cut went in, an explosion reached it, or it ran into something.</summary>
            Struck = 0,
            /// <summary>Cracks opened.</summary>
            Broke = 1,
            /// <summary>A structure holds, but is near its limit.</summary>
            Creaked = 2,
            /// <summary>Matter left the scene: what a bullet threw out, a crumb, or rubble that was cleared.</summary>
            Crumbled = 3,
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Vec2
        {
            public float X;
            public float Y;

            public Vec2(float x, float y)
            {
                X = x;
                Y = y;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Vec4
        {
            public float X;
            public float Y;
            public float Z;
            public float W;

            public Vec4(float x, float y, float z, float w)
            {
                X = x;
                Y = y;
                Z = z;
                W = w;
            }
        }

        /// <summary>
        /// An affine transform, column by column as in glTF and OpenGL: the translation is in elements 12 to 14.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Matrix
        {
            public float Elements0;
            public float Elements1;
            public float Elements2;
            public float Elements3;
            public float Elements4;
            public float Elements5;
            public float Elements6;
            public float Elements7;
            public float Elements8;
            public float Elements9;
            public float Elements10;
            public float Elements11;
            public float Elements12;
            public float Elements13;
            public float Elements14;
            public float Elements15;
        }

        /// <summary>The four joints that move a vertex, numbered as the game numbers them.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Joints
        {
            public ushort Joints0;
            public ushort Joints1;
            public ushort Joints2;
            public ushort Joints3;
        }

        /// <summary>One channel of your vertex buffer, at any alignment.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct View
        {
            /// <summary>Null if there is no such channel.</summary>
            public IntPtr First;
            /// <summary>Bytes from one element to the next. 0 means that they are packed.</summary>
            public int Stride;
        }

        /// <summary>Your index buffer. If it is empty, every three positions are a triangle.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct IndexView
        {
            public IntPtr First;
            /// <summary>Three to a triangle.</summary>
            public int Count;
            /// <summary>Bytes in an index: 2 or 4.</summary>
            public int Width;
        }

        /// <summary>
        /// No fragment holds two materials, unless it is kept whole. If every field from <c>stiffness</c> to
        /// <c>bullet_hole</c> is 0, or the struct is too old to have them, they are those of the preset with this
        /// density and toughness, or else stone's.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Material
        {
            public int Size;
            /// <summary>Mass per unit of volume: kg/m^3 for a model in metres. Above 0.</summary>
            public float Density;
            /// <summary>A bond's health per unit of its area. Above 0.</summary>
            public float Toughness;
            /// <summary>0 to 1. How strongly fragments run along the grain, as splinters do.</summary>
            public float Grain;
            /// <summary>Zero means along the length of each shell.</summary>
            public Vec3 GrainAxis;
            /// <summary>Linear RGB of cut faces, for whoever draws them.</summary>
            public Vec3 InteriorColor;
            public int Bleeds;
            /// <summary>1 to 1e15. Young's modulus.</summary>
            public float Stiffness;
            /// <summary>1 to 1e15. The stress that pulls it apart; with a grain, along that.</summary>
            public float Tension;
            /// <summary>1 to 1e15. The stress that crushes it.</summary>
            public float Compression;
            /// <summary>1 to 1e15, or 0 for 1.5 times <c>tension</c>.</summary>
            public float Shear;
            /// <summary>1 to 1e15. The joules that a bullet spends on each cubic metre in its way.</summary>
            public float Hardness;
            /// <summary>1e-3 to 1e12. The joules that a square metre of new crack takes.</summary>
            public float FractureEnergy;
            /// <summary>To pull the fibres of a grain apart. With 0, or no grain, it is <c>tension</c>.</summary>
            public float TensionAcross;
            /// <summary>Likewise.</summary>
            public float FractureEnergyAcross;
            public BulletHole BulletHole;
            /// <summary>
            /// If set, the fields below say how it is broken up and drawn, in place of those of
            /// <c>sunder_bake_options</c> that have the same names. It is always set in a material that an asset, a
            /// body or an outcome gives.
            /// </summary>
            public int HasStyle;
            public Pattern Pattern;
            /// <summary>
            /// Of this material. With 0, and no <c>piece_size</c>, it shares the options' <c>pieces</c>.
            /// </summary>
            public int Pieces;
            public float PieceSize;
            public float PlaneJitter;
            public float SizeSpread;
            public float WeakAxis;
            public float Sharpness;
            public float Thickness;
            public float Relief;
            public float Soften;
            public float EjectaSoften;
            public float Roughness;
            public float Hollow;
            public Vec3 BrickSize;
            public Vec3 BrickOrigin;
            /// <summary>
            /// It counts whether or not there is a style. In a struct too old to have it, it is that of the preset that
            /// it is most like.
            /// </summary>
            public Interior Interior;
        }

        /// <summary>Every default is zero.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct MeshOptions
        {
            public int Size;
            public Form Form;
            /// <summary>Keep what <c>sunder_mesh_sources</c> gives.</summary>
            public int Sources;
            /// <summary>Give a posed island as it was baked, still skinned. A fragment always comes so.</summary>
            public int AtRest;
        }

        /// <summary>
        /// Its pointers live until the mesh is next filled. Each channel has <c>vertex_count</c> elements.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct MeshData
        {
            public int Size;
            /// <summary>
            /// In model space. A fragment's or an island's is its centre of mass; a batch's is fixed.
            /// </summary>
            public Vec3 Origin;
            /// <summary>
            /// Equal for equal meshes, from any body or bake, so that GPU buffers can be shared. In an assembly, meshes
            /// with equal keys may have different origins.
            /// </summary>
            public ulong Key;
            public int VertexCount;
            public int IndexCount;
            /// <summary>As many as any part has, and at least one.</summary>
            public int UvSetCount;
            /// <summary>As many as any part has.</summary>
            public int ColorSetCount;
            /// <summary>Relative to <c>origin</c>.</summary>
            public IntPtr Positions;
            public IntPtr Normals;
            public IntPtr Tangents;
            public IntPtr UvSets;
            public IntPtr ColorSets;
            /// <summary>Null unless some part has joints.</summary>
            public IntPtr Joints;
            /// <summary>Likewise.</summary>
            public IntPtr Weights;
            /// <summary>Three to a triangle, counter-clockwise from outside.</summary>
            public IntPtr Indices;
        }

        /// <summary>Where a drawn vertex lies in the source, for carrying channels that Sunder does not know.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct VertexSource
        {
            public int Size;
            /// <summary>An index into the parts that were baked.</summary>
            public int Part;
            /// <summary>Within that part; <c>SUNDER_NONE</c> on cut faces and patches.</summary>
            public int Triangle;
            /// <summary>Of the triangle's three corners, in the source's order.</summary>
            public Vec3 Weights;
            /// <summary>That part's tag.</summary>
            public ulong Tag;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct MeshAudit
        {
            public int Size;
            /// <summary>Skin, cut and patch together are watertight.</summary>
            public int Closed;
            /// <summary>Edges that the skin alone leaves open.</summary>
            public int OpenSkinEdges;
            /// <summary>What skin, cut and patch enclose.</summary>
            public float Volume;
            /// <summary>Of all that is drawn.</summary>
            public float Area;
        }

        /// <summary>
        /// A closed, convex, outward triangle mesh. Its pointers live until the hulls are next filled.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Hull
        {
            public int Size;
            /// <summary>In model space: the centre of mass. An island's moves when it changes.</summary>
            public Vec3 Origin;
            public int PointCount;
            public int IndexCount;
            /// <summary>Relative to <c>origin</c>.</summary>
            public IntPtr Points;
            public IntPtr Indices;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct HullAudit
        {
            public int Size;
            /// <summary>Every edge is walked equally often in both directions.</summary>
            public int Watertight;
            /// <summary>No edge is walked twice the same way, and one fan surrounds each vertex.</summary>
            public int Manifold;
            /// <summary>It is in one piece, and V - E + F = 2.</summary>
            public int Sphere;
            public float Volume;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Fragment
        {
            public int Size;
            public int Id;
            /// <summary><c>SUNDER_NONE</c> for a root.</summary>
            public int Parent;
            /// <summary>Children have consecutive ids. <c>SUNDER_NONE</c> for a leaf.</summary>
            public int FirstChild;
            public int ChildCount;
            /// <summary>Steps from its root.</summary>
            public int Depth;
            /// <summary>What its solid shells enclose; sheets add nothing.</summary>
            public float Volume;
            /// <summary>The volume of its convex cell.</summary>
            public float CellVolume;
            /// <summary>The mean of its cell's corners.</summary>
            public Vec3 CellCenter;
            public MassProperties Mass;
            /// <summary>The tag of the part that most of it comes from.</summary>
            public ulong Tag;
            /// <summary>It is made of kept parts.</summary>
            public int Kept;
            /// <summary><c>SUNDER_NONE</c> when an asset gives it.</summary>
            public int Island;
            /// <summary>How to draw it in a body: seated while it has an unbroken bond.</summary>
            public Form Form;
            /// <summary>In a body.</summary>
            public int Anchored;
            /// <summary>
            /// In a body, the first fragment that had its collider: itself, unless it has only gained holes since an
            /// ancestor. Fragments with the same one have the same collider in model space, though about other origins.
            /// </summary>
            public int ColliderOf;
            /// <summary>Always 0.</summary>
            public int Padding;
            /// <summary>In an assembly, the index of its module. See <c>sunder_asset_modules</c>.</summary>
            public int Instance;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Bond
        {
            public int Size;
            /// <summary>The lower id.</summary>
            public int A;
            public int B;
            public float Area;
            public Vec3 Centroid;
            /// <summary>A unit vector from <c>a</c> to <c>b</c>.</summary>
            public Vec3 Normal;
            public BondKind Kind;
            /// <summary><c>SUNDER_NONE</c> when an asset gives it.</summary>
            public int Id;
            /// <summary>
            /// In a body, it starts as the area times the lesser toughness of the two, and is 0 once the bond is
            /// broken.
            /// </summary>
            public float Health;
        }

        /// <summary>Fragments that unbroken bonds hold together: one rigid body. A body starts as island 0.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Island
        {
            public int Size;
            public int Id;
            /// <summary>The island that it came off; <c>SUNDER_NONE</c> for the first.</summary>
            public int Parent;
            public int FragmentCount;
            /// <summary>One of its fragments is.</summary>
            public int Anchored;
        }

        /// <summary>A box that is fixed to the world. It holds the fragments that reach into it or touch it.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Anchor
        {
            public int Size;
            public Vec3 BoundsMin;
            public Vec3 BoundsMax;
        }

        /// <summary>
        /// A point on an island's surface, in its rest frame or, if it has a pose, where that shows it.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Hit
        {
            public int Size;
            /// <summary><c>SUNDER_NONE</c> if nothing was hit.</summary>
            public int Fragment;
            public Vec3 Point;
            /// <summary>A unit vector out of the solid. On a sheet, toward the side from which it was met.</summary>
            public Vec3 Normal;
            /// <summary>What moves it, on a skinned subject.</summary>
            public Joints Joints;
            public Vec4 Weights;
            /// <summary>The one that it is on or, on a cut face, in: an index into the parts that were baked.</summary>
            public int Part;
            /// <summary>Within that part; <c>SUNDER_NONE</c> on cut faces and patches.</summary>
            public int Triangle;
            /// <summary>For that triangle's corners, in the source's order.</summary>
            public Vec3 Barycentric;
            /// <summary>Of the part's first set. Zero on a cut face, or if it has none.</summary>
            public Vec2 Uv;
        }

        /// <summary>
        /// It must work until every object that was made with it, and every body of such an asset, is destroyed. The
        /// last of them makes any unread plugs that outcomes still have from it, so destroy those outcomes first to
        /// save the work. If it runs dry, the step in hand is finished on the global heap. A bake, a load or a restore
        /// then fails with <c>SUNDER_OUT_OF_MEMORY</c>, and so do a body's later cuts, until it has room again.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Allocator
        {
            public int Size;
            /// <summary>Null if there is no more.</summary>
            public IntPtr Allocate;
            public IntPtr Deallocate;
            public IntPtr Context;
        }

        /// <summary>
        /// It is told when each stage of work begins and ends. Zones nest, and each is reported on the thread that
        /// called Sunder. A name, such as "sunder.carve", is a string literal. Either function may be null.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Profiler
        {
            public int Size;
            public IntPtr Begin;
            public IntPtr End;
            public IntPtr Context;
        }

        /// <summary>Zero in every field means the calling thread and the default heap.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Services
        {
            public int Size;
            /// <summary>
            /// Up to 1,024. If above 1, and there is no <c>parallel_for</c>, the call works on so many.
            /// </summary>
            public int Threads;
            /// <summary>
            /// Your job system. It calls <c>task(job, i)</c> once for each i below <c>count</c>, on any threads and in
            /// any order, and returns when all are done. Sunder never calls it from inside one of its own tasks.
            /// </summary>
            public IntPtr ParallelFor;
            public IntPtr Context;
            /// <summary>One asset never calls it from two threads at once.</summary>
            public IntPtr Allocator;
            public IntPtr Progress;
            /// <summary>For this call alone. A body has <c>sunder_body_set_profiler</c>.</summary>
            public IntPtr Profiler;
        }

        /// <summary>Where two cells meet. Faces between the same two count as one, of their summed area.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct CellFace
        {
            public int Size;
            public int A;
            public int B;
            /// <summary>Above 0.</summary>
            public float Area;
        }

        /// <summary>Its pointers live as long as the modes do.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Mode
        {
            public int Size;
            /// <summary>The lower, the weaker the fault.</summary>
            public float Energy;
            public int CellCount;
            /// <summary>One for each cell, and equal over whole regions.</summary>
            public IntPtr Values;
            /// <summary>How strongly an impact on each cell drives the mode.</summary>
            public IntPtr Drive;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct GraphModeOptions
        {
            public int Size;
            /// <summary>1 to 256.</summary>
            public int Count;
            /// <summary>Above 0, in mass per area: how far an impact spreads from its cell.</summary>
            public float Blur;
        }

        /// <summary>
        /// Neighbouring fragments of one island, drawn as one mesh. Together, an island's batches are its visible
        /// surface, with no cracks between them. Bodies in the same state have the same batches. An id that was retired
        /// may come back. In an assembly, a batch has fragments of one module only.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct BatchId
        {
            public int Island;
            /// <summary>Tells the island's batches apart.</summary>
            public int Region;
        }

        /// <summary>
        /// A force of your own, such as the weight of what lies on a floor. It acts on the fragment that is nearest to
        /// <c>at</c>, if that is within a metre and in an anchored island.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Load
        {
            public int Size;
            public Vec3 At;
            public Vec3 Force;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct StressOptions
        {
            public int Size;
            /// <summary>If not, the gravity is the asset's.</summary>
            public int HasGravity;
            public Vec3 Gravity;
            public int LoadCount;
            public IntPtr Loads;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct SettleOptions
        {
            public int Size;
            /// <summary>If not, the gravity is the asset's.</summary>
            public int HasGravity;
            public Vec3 Gravity;
            public int LoadCount;
            public IntPtr Loads;
            /// <summary>
            /// The call returns once it has done this much work, which is above 0, and the next one goes on from there.
            /// A unit takes about a microsecond on a desktop CPU. It is counted and not timed, so it is the same on
            /// every platform.
            /// </summary>
            public ulong Work;
            /// <summary>0 or more. <c>sunder_outcome_strained</c> lists the bonds with at least this use.</summary>
            public float StrainedUse;
        }

        /// <summary>
        /// The worst stresses anywhere on one bond, or on the face by which an anchor holds a fragment. None is
        /// negative.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct BondStress
        {
            public int Size;
            /// <summary><c>SUNDER_NONE</c> for an anchor.</summary>
            public int Bond;
            public int A;
            /// <summary><c>SUNDER_NONE</c> for an anchor.</summary>
            public int B;
            /// <summary>Its centroid.</summary>
            public Vec3 At;
            public float Tension;
            public float Compression;
            public float Shear;
            /// <summary>The fraction of its strength that they take. It gives way from 1.</summary>
            public float Use;
            /// <summary>
            /// How many times stronger than its material the rest margin has made it: 1 or more. <c>use</c> times this
            /// is the fraction of its strength as authored.
            /// </summary>
            public float Strengthening;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct OutcomeData
        {
            public int Size;
            /// <summary>Bonds that felt it at all.</summary>
            public int Reached;
            /// <summary>Those of them that could not bear it, even any that were broken before.</summary>
            public int GaveWay;
            /// <summary>Of the inside of the first bore's channel.</summary>
            public float WallArea;
            public int DetachedCount;
            /// <summary>In bytes.</summary>
            public int EditSize;
            /// <summary>
            /// The islands that came loose and have no anchor: the ones to set flying. They live until the next change.
            /// </summary>
            public IntPtr Detached;
            /// <summary>
            /// The bytes of what was applied, for <c>sunder_body_apply</c> on every peer. They live as long.
            /// </summary>
            public IntPtr Edit;
            /// <summary>One for each bore, or each hole that a bullet made.</summary>
            public int ChannelCount;
            /// <summary>Always 0.</summary>
            public int Padding;
            /// <summary>
            /// By a bullet, in matter; by other harm, on new cracks and on what is thrown. A peer that applies the edit
            /// gets only the second.
            /// </summary>
            public float EnergySpent;
            /// <summary>The rest, which a bullet has for whatever is behind. A peer does not get it.</summary>
            public float EnergyLeft;
            /// <summary>The length of matter that a bullet went through. Likewise.</summary>
            public float Depth;
            /// <summary>Always 0.</summary>
            public int Padding2;
            /// <summary>
            /// After <c>sunder_body_settle</c>, nothing more gives way. If not, the work ran out: call it again. A peer
            /// that applies the edit gets neither this nor the next two.
            /// </summary>
            public int IsSettled;
            /// <summary>How many that call finished.</summary>
            public int Solves;
            /// <summary>How much it did.</summary>
            public ulong Work;
        }

        /// <summary>For a retired fragment, what it was last.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct FragmentChange
        {
            public int Size;
            public int Id;
            public int Parent;
            public int Island;
            public Form Form;
            /// <summary>As in <c>sunder_fragment</c>.</summary>
            public int ColliderOf;
        }

        /// <summary>
        /// One stretch of one material that a bullet went through. Where materials overlap, it is the inner or smaller
        /// one.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Passage
        {
            public int Size;
            /// <summary>Its length.</summary>
            public float Depth;
            /// <summary>At its end.</summary>
            public float EnergyLeft;
        }

        /// <summary>An island that an explosion or a collision has set flying.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Thrown
        {
            public int Size;
            public int Island;
            /// <summary>To add to what it had, in the frame that the harm was given in.</summary>
            public Vec3 Velocity;
        }

        /// <summary>A piece of what a bore took out. It is never a fragment, and is yours to throw or drop.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Plug
        {
            public int Size;
            /// <summary>The fragment that it came out of; <c>SUNDER_NONE</c> for a bore of the bake.</summary>
            public int Parent;
            /// <summary>The one that was bored, in whose frame it is. Likewise.</summary>
            public int Island;
            /// <summary>A unit vector: along the bore, and a little outward.</summary>
            public Vec3 Direction;
            public float Volume;
            public ulong Tag;
            public MassProperties Mass;
        }

        /// <summary>Where a hit has opened a body. One whose area or severity is not above 0 does not bleed.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Wound
        {
            public int Size;
            public Vec3 At;
            /// <summary>Out of the solid, of any length. Zero means up.</summary>
            public Vec3 Normal;
            /// <summary>In square metres.</summary>
            public float Area;
            /// <summary>1 for a fresh wound of a body; 0 or more.</summary>
            public float Severity;
            public WoundKind Kind;
            /// <summary>The one that it is on, or <c>SUNDER_NONE</c>.</summary>
            public int Fragment;
            /// <summary>That fragment's, or <c>SUNDER_NONE</c>.</summary>
            public int Island;
            /// <summary>What moves it. A body gives its wounds at rest whatever its pose.</summary>
            public Joints Joints;
            public Vec4 Weights;
        }

        /// <summary>What the bake found in its input.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct BakeReport
        {
            public int Size;
            public int Triangles;
            /// <summary>Sheets and cavities included.</summary>
            public int Shells;
            public int Sheets;
            /// <summary>In model space.</summary>
            public Vec3 BoundsMin;
            public Vec3 BoundsMax;
            public Shortfall Shortfall;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Repair
        {
            public int Size;
            public RepairKind Kind;
            /// <summary>An index into the parts that were baked; for an empty cell, into the cells.</summary>
            public int Part;
            public int Count;
            /// <summary>A point at or near it, in model space.</summary>
            public Vec3 At;
        }

        /// <summary>A baked asset, and where it stands. One asset may be placed any number of times.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Module
        {
            public int Size;
            /// <summary>Added to each slot, for modules whose materials were numbered apart from each other.</summary>
            public int SlotOffset;
            public IntPtr Asset;
            /// <summary>
            /// From the asset's model space to the assembly's. It may turn and move, but not scale or mirror.
            /// </summary>
            public Matrix Transform;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct AssemblyOptions
        {
            public int Size;
            public int AnchorCount;
            /// <summary>
            /// Every body of the assembly starts anchored by these. The modules' own anchors do not count.
            /// </summary>
            public IntPtr Anchors;
            /// <summary>0 to 1000. Modules that miss each other by no more than this are still bonded.</summary>
            public float Gap;
            /// <summary>As in <c>sunder_bake_options</c>.</summary>
            public float RestMargin;
            /// <summary>Likewise.</summary>
            public Vec3 Gravity;
        }

        /// <summary>Positions are in the island's rest frame or, if it has a pose, in posed space.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Cut
        {
            public int Size;
            public CutKind Kind;
            public Vec3 At;
            public Vec3 From;
            public Vec3 To;
            /// <summary>Of any length but zero.</summary>
            public Vec3 Normal;
            /// <summary>The web lies across it. Zero means square to the nearest surface.</summary>
            public Vec3 Direction;
            /// <summary>Above 0. A bore's is at <c>from</c>, and is at least 1e-5 of the subject's diagonal.</summary>
            public float Radius;
            /// <summary>3 to 24.</summary>
            public int Sides;
            /// <summary>0 to 1. How far each side may move in toward the axis.</summary>
            public float Jaggedness;
            /// <summary>0 to 100. The channel is this share wider at <c>to</c>.</summary>
            public float Flare;
            /// <summary>1 to 12. How many pieces each fragment's plug breaks into.</summary>
            public int Shatter;
            /// <summary>1 to 4,096: about how many cells the web has within <c>radius</c>.</summary>
            public int Pieces;
            /// <summary>The bores of a bake always split.</summary>
            public Split Split;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct CutOptions
        {
            public int Size;
            /// <summary>As for a strike. If the cut replaces it, its heaviest part stands in for it.</summary>
            public int Keeper;
        }

        /// <summary>
        /// One triangle mesh of a subject. It may be open, unjoined, wound either way, and may cross itself and the
        /// others. Only <c>vertex_count</c> and <c>positions</c> are required: leave the rest zero.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Part
        {
            public int Size;
            public int VertexCount;
            /// <summary>Three floats each.</summary>
            public View Positions;
            public IndexView Indices;
            /// <summary>Three floats. Without them, they are made: smooth, but sharp across creases.</summary>
            public View Normals;
            /// <summary>Four floats, the last being the handedness, as in glTF.</summary>
            public View Tangents;
            /// <summary>Four of uint16_t.</summary>
            public View Joints;
            /// <summary>Four floats.</summary>
            public View Weights;
            /// <summary>Two floats.</summary>
            public IntPtr UvSets;
            /// <summary>Four floats.</summary>
            public IntPtr ColorSets;
            public int UvSetCount;
            public int ColorSetCount;
            /// <summary>From the part's space to model space. It may mirror.</summary>
            public IntPtr Transform;
            /// <summary>If null, that of the options. See <c>sunder_material_of</c>.</summary>
            public IntPtr Material;
            /// <summary>For error messages.</summary>
            public IntPtr Name;
            /// <summary>Your number for what the skin is drawn with.</summary>
            public int Slot;
            /// <summary>The same, for cut faces and patches.</summary>
            public int InteriorSlot;
            public Role Role;
            /// <summary>Kept parts of one group make one fragment. With 0, each is its own.</summary>
            public int KeepGroup;
            /// <summary>Your own, which changes no result, and comes back with fragments.</summary>
            public ulong Tag;
        }

        /// <summary>
        /// The convex hull of <c>points</c>, in model space. A bake refuses, by name, one that is flat or concave.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Cell
        {
            public int Size;
            public int PointCount;
            public IntPtr Points;
            /// <summary>Optional triangles. If there are any, they must lie on the hull.</summary>
            public IndexView Indices;
            /// <summary>For error messages.</summary>
            public IntPtr Name;
        }

        /// <summary>
        /// Those of its fields that <c>sunder_material</c> has too apply to each part whose material has no style of
        /// its own.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct BakeOptions
        {
            public int Size;
            /// <summary>
            /// How many fragments to make; up to a quarter more come where a cut frees several parts.
            /// </summary>
            public int Pieces;
            public int Seed;
            public Pattern Pattern;
            /// <summary>0 to 1. How far from a cell's centre its plane may pass.</summary>
            public float PlaneJitter;
            /// <summary>0 to 1. How unequal the fragments' sizes are.</summary>
            public float SizeSpread;
            /// <summary>0 to 1. How strongly a cut seeks the cell's narrowest section.</summary>
            public float WeakAxis;
            /// <summary>0 to 1. The share of cuts that run into a corner, leaving pointed shards.</summary>
            public float Sharpness;
            /// <summary>0 to 1. A cell under this fraction, cubed, of the roots' volume is not cut.</summary>
            public float MinFraction;
            /// <summary>A fragment this many cuts from its root is not cut.</summary>
            public int MaxDepth;
            /// <summary>0 or more. Cuts go to concave places while the cells exceed the solid by this share.</summary>
            public float Concavity;
            /// <summary>8 to 255. The most points in a collider.</summary>
            public int ColliderPoints;
            /// <summary>A sheet's nominal thickness in model units. 0 means 0.4% of its diagonal.</summary>
            public float Thickness;
            /// <summary>0 to 1. How crumpled cut faces are. It changes drawn meshes only.</summary>
            public float Relief;
            /// <summary>0 to 1. How rounded fragments are. It changes drawn meshes only.</summary>
            public float Soften;
            /// <summary>0 to 1. The same for the plugs that bores throw out.</summary>
            public float EjectaSoften;
            /// <summary>The defaults point it at the preset's, which lives forever.</summary>
            public IntPtr Material;
            /// <summary>The roots. With none, the bake finds its own.</summary>
            public IntPtr Cells;
            /// <summary>For Voronoi cells, in model space. With none, <c>pieces</c> sites are seeded.</summary>
            public IntPtr Sites;
            /// <summary>Applied to the roots in order. Each must be a bore.</summary>
            public IntPtr Bores;
            /// <summary>Every body of the asset starts anchored by these.</summary>
            public IntPtr Anchors;
            /// <summary>
            /// For a character that will be posed: each joint's parent, or <c>SUNDER_NO_JOINT</c>. A fragment then
            /// keeps to a limb.
            /// </summary>
            public IntPtr JointParents;
            public int CellCount;
            public int SiteCount;
            public int BoreCount;
            public int AnchorCount;
            public int JointCount;
            /// <summary>Never read.</summary>
            public int Padding;
            /// <summary>
            /// If above 0, <c>pieces</c> is not used: it makes as many fragments as gives them about this width, in
            /// model units.
            /// </summary>
            public float PieceSize;
            /// <summary>Never read.</summary>
            public int Padding2;
            /// <summary>
            /// 0, or 1 to 1000. Art stands as it was made: any bond of the whole, anchored subject that needs it is
            /// made this many times as strong as its load at rest. With 0, every bond has only its material's strength.
            /// </summary>
            public float RestMargin;
            /// <summary>In model space: what the subject rests under, and what it settles under by default.</summary>
            public Vec3 Gravity;
            /// <summary>
            /// 0 to 1. How far open cracks wander from their flat cuts. With a grain, they splinter. Both sides of a
            /// crack fit each other. It changes drawn meshes only.
            /// </summary>
            public float Roughness;
            /// <summary>
            /// If above 0, a solid is only walls of this thickness, in model units, around an empty inside. A sheet or
            /// an open vessel gets this thickness. Whatever is thinner stays solid.
            /// </summary>
            public float Hollow;
            /// <summary>For the brick pattern: a brick's length, height and depth, each with one joint.</summary>
            public Vec3 BrickSize;
            /// <summary>In model space: a lower corner of a brick.</summary>
            public Vec3 BrickOrigin;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct ModeOptions
        {
            public int Size;
            /// <summary>1 to 256.</summary>
            public int Count;
            /// <summary>The modes are those of the frontier of this many pieces, and break a body no finer.</summary>
            public int Frontier;
        }

        /// <summary>
        /// An option outside its range counts as the nearest end of it, and one that is not a number as its default.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct BloodOptions
        {
            public int Size;
            /// <summary>1 to 1,000. Ticks in a second.</summary>
            public int TickRate;
            /// <summary>0.001 to 100. At 1, drops leave at 8 to 40 m/s.</summary>
            public float SpeedScale;
            /// <summary>0 to 1,000, in m/s^2.</summary>
            public float Gravity;
            /// <summary>Against gravity, of any length. Zero means +y.</summary>
            public Vec3 Up;
            /// <summary>0 to 60 seconds. A drop that has not landed by then is dropped.</summary>
            public float LongestFlight;
            /// <summary>0 to 100. Multiplies the count of a wound's drops.</summary>
            public float Amount;
            /// <summary>0.001 to 100. Multiplies the radius of a drop's stain.</summary>
            public float StainScale;
            /// <summary>1 to 600. Heartbeats in a minute.</summary>
            public float Bpm;
            /// <summary>Linear RGB, for whoever draws the fluid.</summary>
            public Vec3 Color;
            /// <summary>If 0, wounds still open and clot, but make no drops.</summary>
            public int Fluid;
            /// <summary>Past it, the oldest wound stops bleeding.</summary>
            public int MaxWounds;
            /// <summary>Past it, the oldest stain is overwritten. Its blood stays in its pool.</summary>
            public int MaxStains;
            /// <summary>Past it, new blood goes to the nearest pool.</summary>
            public int MaxPools;
            /// <summary>Past it, a new piece gets no ribbon.</summary>
            public int MaxRibbons;
            /// <summary>It may be null.</summary>
            public IntPtr Allocator;
        }

        /// <summary>
        /// The drops that leave a wound at one beat. With the options it is all that a shader needs to fly them.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Spray
        {
            public int Size;
            public Vec3 At;
            /// <summary>A unit vector. Drops leave within 32 degrees of it.</summary>
            public Vec3 Normal;
            public int Seed;
            /// <summary>At most 512.</summary>
            public int Count;
            /// <summary>When they leave.</summary>
            public int Tick;
            /// <summary>0 as the wound opens, and one more at each beat.</summary>
            public int Pulse;
            public WoundKind Kind;
        }

        /// <summary>As it leaves the spray. The small ones are the fast ones.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Drop
        {
            public int Size;
            public Vec3 Velocity;
            public float Diameter;
        }

        /// <summary>An ellipse with the area of a circle of <c>radius</c>.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Stain
        {
            public int Size;
            public Vec3 At;
            /// <summary>A unit vector out of the surface.</summary>
            public Vec3 Normal;
            /// <summary>A unit vector in the surface: the way that the drop was going.</summary>
            public Vec3 Along;
            public float Radius;
            /// <summary>Width over length, from 0.02 to 1.</summary>
            public float Aspect;
            /// <summary>When it lands, and so appears.</summary>
            public int Tick;
            /// <summary>For <c>sunder_splat_image</c>.</summary>
            public int Seed;
        }

        /// <summary>
        /// What drops can land on. A drop that meets neither leaves no stain. Normals are out of the surface; zero
        /// means up.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Level
        {
            public int Size;
            /// <summary>An endless plane, solved for many drops at a time.</summary>
            public int HasFloor;
            public Vec3 FloorPoint;
            public Vec3 FloorNormal;
            /// <summary>
            /// Optional, so that drops land on walls and tables: whether a segment meets your level, and where it first
            /// does.
            /// </summary>
            public IntPtr CastRay;
            public IntPtr Context;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Bleeding
        {
            public int Size;
            /// <summary>1 for 3.5 seconds. It then falls evenly, to exactly 0 at 6 seconds.</summary>
            public float Flow;
            /// <summary>On the tick of a beat, its number: spray the wound. Otherwise <c>SUNDER_NONE</c>.</summary>
            public int Pulse;
        }

        /// <summary>Numbers that make a hit felt, for you to apply.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Feel
        {
            public int Size;
            /// <summary>0 to 1.</summary>
            public float Trauma;
            /// <summary>Ticks for which to hold the action still.</summary>
            public int HitStop;
            /// <summary>Add it to the camera's position. From an age of 11 on, it is zero.</summary>
            public Vec3 Shake;
        }

        /// <summary>Stains on level ground run together.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Pool
        {
            public int Size;
            /// <summary>Its centre, which never moves.</summary>
            public Vec3 At;
            /// <summary>A unit vector out of the ground.</summary>
            public Vec3 Normal;
            /// <summary>It never shrinks, and grows toward 1.35 times that of a circle of <c>area</c>.</summary>
            public float Radius;
            /// <summary>The sum of its stains'.</summary>
            public float Area;
            /// <summary>Its first stain's.</summary>
            public int Seed;
        }

        /// <summary>What there is to know of an open wound, besides the wound.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct WoundState
        {
            public int Size;
            /// <summary>The tick.</summary>
            public int Opened;
            public ulong Body;
            public float Flow;
        }

        /// <summary>Since the start, or the last clearing.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct BloodTotals
        {
            public int Size;
            public ulong Wounds;
            public ulong Drops;
            /// <summary>Those that have landed.</summary>
            public ulong Stains;
        }

        /// <summary>Positions are in the island's rest frame or, if it has a pose, in posed space.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Blow
        {
            public int Size;
            public BlowKind Kind;
            public Vec3 At;
            public Vec3 From;
            public Vec3 To;
            /// <summary>Of any length but zero.</summary>
            public Vec3 Direction;
            public Vec3 A;
            public Vec3 B;
            public Vec3 C;
            /// <summary>Severity is 1 up to this distance,</summary>
            public float Inner;
            /// <summary>and falls evenly to 0 at this one.</summary>
            public float Outer;
            /// <summary>0 or more, in the modes' own measure.</summary>
            public float Impulse;
            /// <summary>
            /// If above 0, the impulse is instead the least that leaves so many, or as many as it can.
            /// </summary>
            public int Pieces;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct StrikeOptions
        {
            public int Size;
            public Scope Scope;
            /// <summary>0 to 1. A reached bond at or over this severity gives way, whatever its health.</summary>
            public float Threshold;
            /// <summary>
            /// If set there is no threshold: each bond loses its severity times <c>amount</c> from its health.
            /// </summary>
            public int HasAmount;
            public float Amount;
            /// <summary>
            /// The part with this fragment keeps the island's id, unless only others are anchored. With
            /// <c>SUNDER_NONE</c>, the heaviest does.
            /// </summary>
            public int Keeper;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Reached
        {
            public int Size;
            public int Bond;
            /// <summary>Above 0, and at most 1.</summary>
            public float Severity;
        }

        /// <summary>One entry of a game's own list of what gives way.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct BondDamage
        {
            public int Size;
            public int Bond;
            /// <summary>Taken from its health. 0 or more; FLT_MAX breaks any.</summary>
            public float Amount;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct DamageOptions
        {
            public int Size;
            /// <summary>As for a strike.</summary>
            public int Keeper;
        }

        /// <summary>Positions are in the island's rest frame or, if it has a pose, in posed space.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Harm
        {
            public int Size;
            public HarmKind Kind;
            public Vec3 At;
            public Vec3 From;
            public Vec3 To;
            /// <summary>In which the island is pushed. Of any length but zero.</summary>
            public Vec3 Direction;
            /// <summary>
            /// A bullet's own, or how far an explosion's crater may reach. At least 1e-5 of the subject's diagonal.
            /// </summary>
            public float Radius;
            /// <summary>
            /// 0 to 1e15. A pistol's bullet has about 500, and a rifle's 1,800. A collision's is what was lost in the
            /// contact.
            /// </summary>
            public float Energy;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct BodyOptions
        {
            public int Size;
            /// <summary>It starts as the asset's frontier of this many pieces, or <c>SUNDER_FINEST</c>.</summary>
            public int Frontier;
            /// <summary>A cut or refinement that would raise the count of fragments past this fails.</summary>
            public int Budget;
            /// <summary>Where its damage is kept. It may be null.</summary>
            public IntPtr Allocator;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct BodyData
        {
            public int Size;
            /// <summary>The island that it started as: the part that has stood through every blow.</summary>
            public int Standing;
            public int IslandCount;
            public int FragmentCount;
        }

        /// <summary>
        /// An option outside its range counts as the nearest end of it, and one that is not a number as its default.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct DecalOptions
        {
            public int Size;
            /// <summary>1 to 65,536. When all are taken, a new mark overwrites the oldest.</summary>
            public int Slots;
            /// <summary>6 to 1,024. A clipped mark that would need more is made smaller until it fits.</summary>
            public int MarkTriangles;
            /// <summary>0.001 to a million. The seconds in which a mark's centre turns white.</summary>
            public float Fade;
            /// <summary>0 to 1. How far a mark stands off its surface, so that it cannot z-fight.</summary>
            public float Lift;
            /// <summary>0 to 1. Linear RGB of a fresh mark's centre.</summary>
            public Vec3 Color;
            /// <summary>It may be null.</summary>
            public IntPtr Allocator;
        }

        /// <summary>
        /// A bullet meeting one thing. Positions are in the world or, on a body, in the island's rest frame.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Shot
        {
            public int Size;
            /// <summary>Above 0.</summary>
            public float Radius;
            /// <summary>
            /// Unless it is null, the shot is taken once, however often it is added. Your own, ascending from one shot
            /// to the next, though they may come up to 1,024 out of order.
            /// </summary>
            public IntPtr Number;
            /// <summary>A face gets no mark if it is null, or if its normal is zero.</summary>
            public IntPtr Entry;
            /// <summary>Where a bullet that went through came out.</summary>
            public IntPtr Exit;
            /// <summary>When it hit, by your clock. If null, the time of the frame.</summary>
            public IntPtr Time;
            /// <summary>Three floats each, relative to <c>origin</c>.</summary>
            public View Positions;
            public IndexView Indices;
            public int VertexCount;
            public Vec3 Origin;
            /// <summary>Your own number for it.</summary>
            public ulong Body;
            /// <summary>Where the island is now. Null means at rest.</summary>
            public IntPtr RestToWorld;
            /// <summary>
            /// If the island has a pose, its matrices. The hits and the triangles are then in posed space.
            /// </summary>
            public IntPtr Pose;
            public int JointCount;
            public int Island;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct DecalVertex
        {
            /// <summary>In the world.</summary>
            public Vec3 Position;
            /// <summary>Multiply it into what is behind: blend with DST_COLOR and ZERO.</summary>
            public Vec3 Color;
        }

        /// <summary>With the two images, this makes a metallic-roughness material as glTF has it.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct InteriorLook
        {
            public int Size;
            /// <summary>Linear RGB, by which to multiply the colour texture.</summary>
            public Vec3 Color;
            /// <summary>
            /// The side of one tile, in metres. A cut face's UVs are in model units: divide them by this.
            /// </summary>
            public float TileSize;
            public float Roughness;
            public float Metalness;
        }

        /// <summary>All in one frame of your choosing, usually the world's.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Launch
        {
            public int Size;
            /// <summary>The parent's centre of mass, just before the blow.</summary>
            public Vec3 Center;
            /// <summary>Of that centre.</summary>
            public Vec3 Velocity;
            /// <summary>In radians per unit of time. Give each piece the same.</summary>
            public Vec3 AngularVelocity;
            /// <summary>What the blow adds to a piece of <c>reference_mass</c>.</summary>
            public Vec3 ThrowVelocity;
            /// <summary>
            /// Lighter pieces get up to 2.2 times the throw, and heavier ones down to 0.45 times. With 0, all get the
            /// same.
            /// </summary>
            public float ReferenceMass;
        }

        /// <summary>
        /// What a blow adds to the motion of the islands that it detaches, in world space. Zero in every field adds
        /// nothing.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Throw
        {
            public int Size;
            /// <summary>The same for every piece.</summary>
            public Vec3 Velocity;
            /// <summary>Where the blow is, for <c>radial_speed</c>.</summary>
            public Vec3 At;
            /// <summary>Along the line from <c>at</c> to a piece's centre of mass.</summary>
            public float RadialSpeed;
            /// <summary>
            /// The mass that gets just that throw, as in <c>sunder_launch</c>. With 0, every piece does.
            /// </summary>
            public float ReferenceMass;
            /// <summary>
            /// In radians per unit of time. Each piece gets half to all of it, about an axis that is a hash of its id.
            /// </summary>
            public float Spin;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct RibbonVertex
        {
            public Vec3 Position;
            /// <summary>A unit vector, which leans outward so that a flat strand is lit as a round one.</summary>
            public Vec3 Normal;
            public Vec3 Color;
        }

        /// <summary>An island of one of a scene's bodies. Each is one rigid body.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct SceneIsland
        {
            public int Body;
            public int Island;
        }

        /// <summary>A batch of one of a scene's bodies. Each is one mesh.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct SceneBatch
        {
            public int Body;
            public BatchId Batch;
        }

        /// <summary>Where an island is, and how it moves.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct IslandMotion
        {
            public int Size;
            public SceneIsland Island;
            /// <summary>A rotation and a translation.</summary>
            public Matrix RestToWorld;
            /// <summary>Of its centre of mass.</summary>
            public Vec3 Velocity;
            /// <summary>In radians a second.</summary>
            public Vec3 AngularVelocity;
            public int IsAsleep;
        }

        /// <summary>The length of every list, so that you can size your buffers and skip the empty ones.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct SceneChanges
        {
            public int Size;
            /// <summary>How many attacks, collisions and unsettled structures are left for later steps.</summary>
            public int Waiting;
            /// <summary>How many this handle has had. A load starts again from 0.</summary>
            public ulong Steps;
            /// <summary>How much of its budget the step used.</summary>
            public ulong Work;
            /// <summary>
            /// If the scene streams, and this is not null: send it to every peer, reliably and in order. It lives until
            /// the next step.
            /// </summary>
            public IntPtr Message;
            /// <summary>In bytes.</summary>
            public int MessageSize;
            public int CreatedBatchCount;
            public int ChangedBatchCount;
            public int RetiredBatchCount;
            public int PlacedBatchCount;
            public int RemovedIslandCount;
            public int NewShapeCount;
            public int ReshapedIslandCount;
            public int MadeIslandCount;
            public int LostShapeCount;
            public int GainedShapeCount;
            public int PlacedIslandCount;
            public int ThrownIslandCount;
            public int AsleepIslandCount;
            public int PassingPairCount;
            public int PropPushCount;
            public int RetiredShapeCount;
            public int EventCount;
            public int AddedBodyCount;
            public int RemovedBodyCount;
            public int OutcomeCount;
        }

        /// <summary>
        /// A vertex is drawn at <c>rest_to_world</c> times the sum of its position and its mesh's <c>origin</c>.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct PlacedBatch
        {
            public int Size;
            public SceneBatch Batch;
            public Matrix RestToWorld;
        }

        /// <summary>A closed, convex, outward triangle mesh. Its pointers live until the next step.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct NewShape
        {
            public int Size;
            /// <summary>In the rest frame.</summary>
            public Vec3 Origin;
            public ulong Id;
            /// <summary>
            /// From the hull's principal axes to the rest frame. An engine that builds it along those gets a tight box.
            /// </summary>
            public Matrix FrameToRest;
            public int PointCount;
            public int IndexCount;
            /// <summary>Relative to <c>origin</c>.</summary>
            public IntPtr Points;
            public IntPtr Indices;
        }

        /// <summary>
        /// A rigid body to make or to reshape. Its own frame is the island's rest frame, which a new shape does not
        /// move. Give it these velocities, unless it is held: its centre of mass may have moved.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct RigidBodyChange
        {
            public int Size;
            public SceneIsland Island;
            public Matrix RestToWorld;
            public Vec3 Velocity;
            public Vec3 AngularVelocity;
            public int IsAsleep;
            /// <summary>A held body is kinematic, and any other dynamic.</summary>
            public int IsHeld;
            /// <summary>In the rest frame.</summary>
            public MassProperties Mass;
            /// <summary>Where its run of <c>sunder_scene_lost_shapes</c> starts.</summary>
            public int FirstLost;
            public int LostCount;
            /// <summary>Where its run of <c>sunder_scene_gained_shapes</c> starts.</summary>
            public int FirstGained;
            public int GainedCount;
        }

        /// <summary>One shape of a rigid body.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct PlacedShape
        {
            public int Size;
            public ulong Id;
            /// <summary>
            /// Turns and moves its hull within the rest frame. It is the identity unless a pose has moved it.
            /// </summary>
            public Matrix Move;
        }

        /// <summary>Two things that start or stop passing through each other.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct PassingPair
        {
            public int Size;
            public int Passes;
            public SceneIsland Island;
            /// <summary>If its body is <c>SUNDER_NONE</c>, the other thing is your own.</summary>
            public SceneIsland Other;
            /// <summary>Then this is your number for it, from its contact.</summary>
            public ulong Prop;
        }

        /// <summary>One of your own rigid bodies, which has broken through what it hit.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct PropPush
        {
            public int Size;
            /// <summary>Set it to this.</summary>
            public Vec3 Velocity;
            /// <summary>Your number for it, from its contact.</summary>
            public ulong Prop;
        }

        /// <summary>Something to hear, or to raise dust for.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct SceneEvent
        {
            public int Size;
            public SceneEventKind Kind;
            /// <summary>It may be gone.</summary>
            public SceneIsland Island;
            public Vec3 At;
            /// <summary>A unit vector: out of the surface or, for what crumbled, the way that it was going.</summary>
            public Vec3 Direction;
            /// <summary>
            /// In joules. Struck: what an attack spent, or what a contact would have cost if nothing broke. Broke: what
            /// the cracks took. Creaked: what it would take to break the bond. Crumbled: the crumb's kinetic energy.
            /// </summary>
            public float Energy;
            /// <summary>About how wide the thing is: the hole, the cracked area, the bond or the matter.</summary>
            public float Width;
            /// <summary>The tag of the part that the matter there comes from.</summary>
            public ulong PartTag;
            /// <summary>That of the attack that caused it, or else 0.</summary>
            public ulong Tag;
            /// <summary>The one that the island's body was added with.</summary>
            public ulong BodyTag;
        }

        /// <summary>
        /// One change to one body, for what events do not tell, such as plugs and wounds. Every change gives one, in
        /// order. Nothing needs to follow them.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct SceneOutcome
        {
            public int Size;
            /// <summary>
            /// The island that was changed. Settling and <c>sunder_scene_apply</c> name one of those that changed.
            /// </summary>
            public SceneIsland Island;
            /// <summary>This and the next three are as they were just before.</summary>
            public Matrix RestToWorld;
            public Vec3 Velocity;
            public Vec3 AngularVelocity;
            public int IsAsleep;
            /// <summary>As in an event.</summary>
            public ulong Tag;
        }

        /// <summary>
        /// An option outside its range counts as the nearest end of it, and one that is not a number as its default.
        /// Each pointer may be null. Rubble is every loose island, but for one that still has most of its body's
        /// matter.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct SceneOptions
        {
            public int Size;
            /// <summary>1 to 1,000. Steps in a second. It stands in for that of <c>blood</c>.</summary>
            public int TickRate;
            /// <summary>
            /// Above 0: the work of one step, in the units of <c>sunder_settle_options</c>, with its meshes and with
            /// the shapes that you must then build. An explosion in one island is never divided, and may take a step
            /// well past it.
            /// </summary>
            public ulong Work;
            /// <summary>
            /// Steps build the meshes of changed batches within that budget, so a change may show some ticks late. If
            /// not, batches are reported at once, and <c>sunder_scene_mesh</c> builds each when it is asked. A server
            /// needs none.
            /// </summary>
            public int BuildsMeshes;
            /// <summary>
            /// The physics engine's. It also stands in for <c>up</c> and <c>gravity</c> in <c>blood</c>.
            /// </summary>
            public Vec3 Gravity;
            /// <summary>
            /// Past this much rubble, the pieces that are oldest, smallest and farthest from the viewers crumble.
            /// </summary>
            public int MaxPieces;
            /// <summary>The same limit, in the rubble's fragments.</summary>
            public int MaxFragments;
            /// <summary>
            /// 0 to 1,000. A piece whose box is shorter than this from corner to corner crumbles as soon as it comes
            /// off.
            /// </summary>
            public float CrumbSize;
            /// <summary>
            /// Above 0. Any loose island that falls this far under the lowest place where a body was added is removed.
            /// </summary>
            public float MaxFall;
            /// <summary>Contacts break things.</summary>
            public int Collisions;
            /// <summary>Anchored structures give way under their weight and their loads.</summary>
            public int Settles;
            /// <summary>Each step writes a message for peers.</summary>
            public int Streams;
            /// <summary>
            /// Messages are sealed with it, and a peer must be given the same. Nobody without it can forge one, so for
            /// each match choose it at random, and send it to peers as a secret. It is in no save.
            /// </summary>
            public ulong StreamKey;
            /// <summary>What blood lands on. With none, it leaves no stains.</summary>
            public IntPtr Level;
            public IntPtr Blood;
            public IntPtr Marks;
            /// <summary>For its bodies. The scene's own tables and lists are on the global heap.</summary>
            public IntPtr Allocator;
            public IntPtr Profiler;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct PlaceOptions
        {
            public int Size;
            /// <summary>
            /// You move it, with <c>sunder_scene_place</c>, as you do a character. Otherwise it is a prop, which falls.
            /// An island with an anchor is always held.
            /// </summary>
            public int IsHeld;
            public Vec3 Velocity;
            public Vec3 AngularVelocity;
            /// <summary>Your own number for it, which peers and saves keep.</summary>
            public ulong Tag;
            /// <summary>As in <c>sunder_body_options</c>.</summary>
            public int Frontier;
            /// <summary>
            /// Cuts may give it this many more fragments than it starts with. At that limit, it only breaks along the
            /// cracks that it has.
            /// </summary>
            public int MaxShards;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct AttackOptions
        {
            public int Size;
            /// <summary>Unless it is <c>SUNDER_NONE</c>, the attack reaches no other body.</summary>
            public int Only;
            /// <summary>It passes through this one, such as the shooter's.</summary>
            public int Ignored;
            /// <summary>For a blow, this and the next two are as in <c>sunder_strike_options</c>.</summary>
            public float Threshold;
            public int HasAmount;
            public float Amount;
            /// <summary>Your own number for it, which its events carry.</summary>
            public ulong Tag;
            /// <summary>
            /// What it adds to the motion of the pieces that it frees. With null, each kind of attack has a throw that
            /// suits.
            /// </summary>
            public IntPtr Thrown;
        }

        /// <summary>
        /// A point at which an island touched something during the physics step. It needs no impulse.
        /// </summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Contact
        {
            public int Size;
            public SceneIsland Island;
            /// <summary>
            /// Set its body to <c>SUNDER_NONE</c> if the island touched a prop of your own: the ground, a rock or a
            /// truck.
            /// </summary>
            public SceneIsland Other;
            public Vec3 At;
            /// <summary>The way in which <c>island</c> is pushed. Of any length but zero.</summary>
            public Vec3 Normal;
            /// <summary>0 if nothing moves the prop, as for the ground or a kinematic body.</summary>
            public float PropMass;
            /// <summary>Your number for the prop. It matters only if that has a mass.</summary>
            public ulong Prop;
            /// <summary>At the contact, before the physics step.</summary>
            public Vec3 PropVelocity;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct SceneData
        {
            public int Size;
            /// <summary>In pieces.</summary>
            public int RubbleCount;
            /// <summary>How many steps there have been. A peer keeps close to that of its messages.</summary>
            public ulong Tick;
        }

        /// <summary>Where a segment first meets a scene.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct SceneHit
        {
            public int Size;
            /// <summary>Its body is <c>SUNDER_NONE</c> if nothing was hit.</summary>
            public SceneIsland Island;
            public Vec3 Point;
            /// <summary>A unit vector.</summary>
            public Vec3 Normal;
            /// <summary>From the segment's start.</summary>
            public float Distance;
        }

        /// <summary>Null if there is no more.</summary>
        [UnmanagedFunctionPointer(Cdecl)]
        public delegate IntPtr AllocatorAllocateCallback(IntPtr context, UIntPtr bytes, UIntPtr alignment);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void AllocatorDeallocateCallback(
            IntPtr context, IntPtr memory, UIntPtr bytes, UIntPtr alignment);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void ProfilerBeginCallback(IntPtr context, IntPtr zone);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void ProfilerEndCallback(IntPtr context, IntPtr zone);

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void TaskCallback(IntPtr job, UIntPtr index);

        /// <summary>
        /// Your job system. It calls <c>task(job, i)</c> once for each i below <c>count</c>, on any threads and in any
        /// order, and returns when all are done. Sunder never calls it from inside one of its own tasks.
        /// </summary>
        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void ServicesParallelForCallback(IntPtr context, UIntPtr count, IntPtr task, IntPtr job);

        /// <summary>
        /// Optional, so that drops land on walls and tables: whether a segment meets your level, and where it first
        /// does.
        /// </summary>
        [UnmanagedFunctionPointer(Cdecl)]
        public delegate int LevelCastRayCallback(
            IntPtr context, ref Vec3 from, ref Vec3 to, ref Vec3 at, ref Vec3 normal);

        /// <summary>
        /// One line of UTF-8 on why this thread's latest failed call failed. It lives until the next one does.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sunder_last_error();

        /// <summary>The library's release, such as "0.1.0".</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr sunder_version();

        /// <summary>
        /// Rises whenever a release would cut the same input differently. Peers that must agree on bits compare it.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sunder_cut_version();

        /// <summary>How many handles have been made and not destroyed, for finding leaks.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int sunder_handle_count();

        /// <summary>
        /// A buffer that calls fill with an asset, a save, a snapshot or an edit. Filling it again reuses its memory.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bytes_create(out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bytes_destroy(IntPtr bytes);

        /// <summary>The data lives until the buffer is next filled.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bytes_read(IntPtr bytes, out IntPtr data, out int count);

        /// <summary>It has no style. <c>sunder_material_of</c> gives one that has.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_material_defaults(Preset preset, ref Material @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_mesh_options_defaults(ref MeshOptions @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_mesh_create(out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_mesh_destroy(IntPtr mesh);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_mesh_read(IntPtr mesh, ref MeshData @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_mesh_primitives(
            IntPtr mesh, [In, Out] Primitive[] @out, int capacity, out int count);

        /// <summary>One for each vertex, if the options asked for them.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_mesh_sources(
            IntPtr mesh, [In, Out] VertexSource[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_audit_mesh(IntPtr mesh, ref MeshAudit @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_hulls_create(out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_hulls_destroy(IntPtr hulls);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_hulls_read(IntPtr hulls, [In, Out] Hull[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_audit_hulls(
            IntPtr hulls, [In, Out] HullAudit[] @out, int capacity, out int count);

        /// <summary>
        /// Numbers the groups that <c>bonds</c> hold together from 0, by their lowest id, and gives each of
        /// <c>fragments</c> its group in <c>groups</c>, which is as long. Fails if a bond names a fragment that is not
        /// in the list.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_find_islands(
            int[] fragments, int fragmentCount, Bond[] bonds, int bondCount, [In, Out] int[] groups);

        /// <summary>Shared between a bake and any thread that watches it.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_progress_create(out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_progress_destroy(IntPtr progress);

        /// <summary>It rises from 0 to 1.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_progress_read(IntPtr progress, ref float done);

        /// <summary>Work that has this progress soon returns <c>SUNDER_CANCELED</c>.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_progress_cancel(IntPtr progress);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_graph_mode_options_defaults(ref GraphModeOptions @out);

        /// <summary>
        /// The weakest modes of any graph of up to 100,000 cells. For an asset, use <c>sunder_bake_modes</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_find_modes(
            float[] masses, int cellCount, CellFace[] faces, int faceCount, ref GraphModeOptions options,
            ref Services services, out IntPtr @out);
        /// <summary>
        /// The weakest modes of any graph of up to 100,000 cells. For an asset, use <c>sunder_bake_modes</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_find_modes(
            float[] masses, int cellCount, CellFace[] faces, int faceCount, ref GraphModeOptions options,
            IntPtr services, out IntPtr @out);
        /// <summary>
        /// The weakest modes of any graph of up to 100,000 cells. For an asset, use <c>sunder_bake_modes</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_find_modes(
            float[] masses, int cellCount, CellFace[] faces, int faceCount, IntPtr options, ref Services services,
            out IntPtr @out);
        /// <summary>
        /// The weakest modes of any graph of up to 100,000 cells. For an asset, use <c>sunder_bake_modes</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_find_modes(
            float[] masses, int cellCount, CellFace[] faces, int faceCount, IntPtr options, IntPtr services,
            out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_modes_destroy(IntPtr modes);

        /// <summary>By ascending energy.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_modes_read(IntPtr modes, [In, Out] Mode[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_modes_faces(
            IntPtr modes, [In, Out] CellFace[] @out, int capacity, out int count);

        /// <summary>How far an impact on <c>cell</c> moves each cell.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_modes_respond(
            IntPtr modes, int cell, float impulse, [In, Out] float[] @out, int capacity, out int count);

        /// <summary>The group that it leaves each cell in. Groups are numbered from 0, by their lowest cell.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_modes_partition(
            IntPtr modes, int cell, float impulse, [In, Out] int[] @out, int capacity, out int count);

        /// <summary>
        /// The least impulse that leaves at least so many groups. Fails if none does, and says how many there can be.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_modes_least_impulse(IntPtr modes, int cell, int pieces, out float @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_stress_options_defaults(ref StressOptions @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_settle_options_defaults(ref SettleOptions @out);

        /// <summary>
        /// Each change fills it anew and reuses its memory. After a change that the body refused, it is empty.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_create(out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_destroy(IntPtr outcome);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_read(IntPtr outcome, ref OutcomeData @out);

        /// <summary>A changed fragment is in another island than before, or has another form.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_fragments(
            IntPtr outcome, Change change, [In, Out] FragmentChange[] @out, int capacity, out int count);

        /// <summary>A changed bond has lost health, and may be broken.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_bonds(
            IntPtr outcome, Change change, [In, Out] int[] @out, int capacity, out int count);

        /// <summary>
        /// A changed island has other fragments than before, has gained or lost its anchor, or was torn from one.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_islands(
            IntPtr outcome, Change change, [In, Out] Island[] @out, int capacity, out int count);

        /// <summary>
        /// A created or changed batch needs its mesh made anew. One near the change may turn out to have its old key.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_batches(
            IntPtr outcome, Change change, [In, Out] BatchId[] @out, int capacity, out int count);

        /// <summary>The bonds that broke just now. Those across a slice are made and broken at once.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_broken(
            IntPtr outcome, [In, Out] Bond[] @out, int capacity, out int count);

        /// <summary>
        /// Where the bore at an index first goes in, where it last comes out, and the area of its inside. A pit has no
        /// exit, and a miss has no area. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_channel(
            IntPtr outcome, int index, ref Hit entry, ref Hit exit, ref float wallArea);
        /// <summary>
        /// Where the bore at an index first goes in, where it last comes out, and the area of its inside. A pit has no
        /// exit, and a miss has no area. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_channel(
            IntPtr outcome, int index, ref Hit entry, IntPtr exit, ref float wallArea);
        /// <summary>
        /// Where the bore at an index first goes in, where it last comes out, and the area of its inside. A pit has no
        /// exit, and a miss has no area. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_channel(
            IntPtr outcome, int index, IntPtr entry, ref Hit exit, ref float wallArea);
        /// <summary>
        /// Where the bore at an index first goes in, where it last comes out, and the area of its inside. A pit has no
        /// exit, and a miss has no area. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_channel(
            IntPtr outcome, int index, IntPtr entry, IntPtr exit, ref float wallArea);

        /// <summary>For short, the entry and exit of the first bore, if there is one.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_openings(IntPtr outcome, ref Hit entry, ref Hit exit);

        /// <summary>A bullet's, in their order. A peer that applies its edit gets none.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passages(
            IntPtr outcome, [In, Out] Passage[] @out, int capacity, out int count);

        /// <summary>
        /// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that
        /// starts in matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passage(
            IntPtr outcome, int index, ref Hit entry, ref Hit exit, ref Material material);
        /// <summary>
        /// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that
        /// starts in matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passage(
            IntPtr outcome, int index, ref Hit entry, ref Hit exit, IntPtr material);
        /// <summary>
        /// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that
        /// starts in matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passage(
            IntPtr outcome, int index, ref Hit entry, IntPtr exit, ref Material material);
        /// <summary>
        /// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that
        /// starts in matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passage(
            IntPtr outcome, int index, ref Hit entry, IntPtr exit, IntPtr material);
        /// <summary>
        /// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that
        /// starts in matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passage(
            IntPtr outcome, int index, IntPtr entry, ref Hit exit, ref Material material);
        /// <summary>
        /// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that
        /// starts in matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passage(
            IntPtr outcome, int index, IntPtr entry, ref Hit exit, IntPtr material);
        /// <summary>
        /// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that
        /// starts in matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passage(
            IntPtr outcome, int index, IntPtr entry, IntPtr exit, ref Material material);
        /// <summary>
        /// The rest of the passage at an index of that list. Its fragments are those before the change. A bullet that
        /// starts in matter enters at its start, and one that stops inside has no exit. Each of the three may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_passage(
            IntPtr outcome, int index, IntPtr entry, IntPtr exit, IntPtr material);

        /// <summary>
        /// By ascending id: each detached island, and the harmed one if it is loose and was blown apart.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_thrown(
            IntPtr outcome, [In, Out] Thrown[] @out, int capacity, out int count);

        /// <summary>
        /// After <c>sunder_body_settle</c>, the bonds that hold but are near their limit, for creaks and dust: those of
        /// the islands that it has just settled. After <c>sunder_body_stress</c>, all that bear load. Those of one
        /// island are together, by ascending id, with its anchors last. A peer that applies the edit gets none.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_strained(
            IntPtr outcome, [In, Out] BondStress[] @out, int capacity, out int count);

        /// <summary>
        /// One for all that each bore took out of each fragment, and one for each part that crumbled, before any
        /// shatters. That is enough for dust, sound and bookkeeping, and makes no plugs.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_plug_summaries(
            IntPtr outcome, [In, Out] Plug[] @out, int capacity, out int count);

        /// <summary>Of the summary at an index of that list.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_summary_material(IntPtr outcome, int index, ref Material @out);

        /// <summary>
        /// Empties <c>out</c>, and gives it the outcome's ejecta, to read later or on another thread. It makes no
        /// plugs.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_share_ejecta(IntPtr outcome, IntPtr @out);

        /// <summary>
        /// The plugs, by ascending parent. The first of these two calls makes them, even if it only counts. It needs no
        /// body.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_ejecta(
            IntPtr outcome, [In, Out] Plug[] @out, int capacity, out int count);

        /// <summary>The rest of the plug at an index of that list. Each of the three may be null.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_plug(
            IntPtr outcome, int index, IntPtr mesh, IntPtr cell, ref Material material);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_wound_defaults(ref Wound @out);

        /// <summary>
        /// On fragments whose material bleeds: each side of each broken bond but a tie, and a bore's entry and exit.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_wounds(
            IntPtr outcome, [In, Out] Wound[] @out, int capacity, out int count);

        /// <summary>
        /// Keeps a thing stuck to a body. Give it a point of the rest frame and what held that before the change, and
        /// it leaves what holds it now. Both are <c>SUNDER_NONE</c> if the fragment has gone and left no part.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_outcome_follow(
            IntPtr outcome, ref Vec3 point, ref int fragment, ref int island);

        /// <summary>
        /// From the bytes of a <c>.sunder</c> file. Fails if they are corrupt, cut short or from a later release.
        /// <c>allocator</c> may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_load(byte[] data, int count, ref Allocator allocator, out IntPtr @out);
        /// <summary>
        /// From the bytes of a <c>.sunder</c> file. Fails if they are corrupt, cut short or from a later release.
        /// <c>allocator</c> may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_load(byte[] data, int count, IntPtr allocator, out IntPtr @out);

        /// <summary>Its bodies live on.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_destroy(IntPtr asset);

        /// <summary>
        /// The bytes of a <c>.sunder</c> file, which are the same on every platform. The attachment is your own, and
        /// may be empty.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_save(IntPtr asset, byte[] attachment, int count, IntPtr @out);

        /// <summary>
        /// What was attached to the file that it was loaded from. The data lives as long as the asset.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_attachment(IntPtr asset, out IntPtr data, out int count);

        /// <summary>Equal on every platform and thread count for the same input, options and cut version.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_digest(IntPtr asset, out ulong @out);

        /// <summary>Every fragment, parents included: the one with id i is at index i.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_fragments(
            IntPtr asset, [In, Out] Fragment[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_material(IntPtr asset, int fragment, ref Material @out);

        /// <summary>
        /// The fragments that were live when there first were at least <c>pieces</c>, or <c>SUNDER_FINEST</c>, by
        /// ascending id. Together they fill the subject exactly once.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_frontier(
            IntPtr asset, int pieces, [In, Out] int[] @out, int capacity, out int count);

        /// <summary>The bonds between those, by ascending <c>a</c>, then <c>b</c>.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_bonds(
            IntPtr asset, int pieces, [In, Out] Bond[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_mesh(IntPtr asset, int fragment, ref MeshOptions options, IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_mesh(IntPtr asset, int fragment, IntPtr options, IntPtr @out);

        /// <summary>
        /// One convex shape that holds the fragment, to 1% of its shell's diagonal, and is never flat.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_collider(IntPtr asset, int fragment, IntPtr @out);

        /// <summary>
        /// The colliders of the fragment's leaves, about its own origin: a tighter fit for a coarse fragment.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_compound(IntPtr asset, int fragment, IntPtr @out);

        /// <summary>The one convex cell that the cut policy measured.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_cell(IntPtr asset, int fragment, IntPtr @out);

        /// <summary>Empties the outcome, and gives it the ejecta of the bake's bores.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_ejecta(IntPtr asset, IntPtr @out);

        /// <summary>
        /// A copy of its modes, or null if it has none. Their faces are their frontier's bonds, in order.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_modes(IntPtr asset, out IntPtr @out);

        /// <summary>The fragment that each of the modes' cells is.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_mode_cells(
            IntPtr asset, [In, Out] int[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_report(IntPtr asset, ref BakeReport @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_repairs(
            IntPtr asset, [In, Out] Repair[] @out, int capacity, out int count);

        /// <summary>
        /// A turn by <c>yaw</c> degrees about +Y, counter-clockwise from above, and then a move to <c>at</c>. Right
        /// angles are exact.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_placement(ref Vec3 at, float yaw, out Matrix @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_assembly_options_defaults(ref AssemblyOptions @out);

        /// <summary>
        /// One asset, in which modules that touch or overlap are bonded over the area that they share. One that touches
        /// nothing is tied to its nearest neighbour. Its fragments are the finest of each module in turn, and are all
        /// roots. A module that is itself an assembly stands for its own modules. Attachments and modes are not carried
        /// over. You may then destroy the modules' handles, but the assembly counts as made with their allocators too.
        /// <c>services</c> may be null. It fails on no modules, a skinned one, a transform that is not rigid, an option
        /// out of range, a limit, or when cancelled.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_assemble(
            Module[] modules, int moduleCount, ref AssemblyOptions options, ref Services services, out IntPtr @out);
        /// <summary>
        /// One asset, in which modules that touch or overlap are bonded over the area that they share. One that touches
        /// nothing is tied to its nearest neighbour. Its fragments are the finest of each module in turn, and are all
        /// roots. A module that is itself an assembly stands for its own modules. Attachments and modes are not carried
        /// over. You may then destroy the modules' handles, but the assembly counts as made with their allocators too.
        /// <c>services</c> may be null. It fails on no modules, a skinned one, a transform that is not rigid, an option
        /// out of range, a limit, or when cancelled.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_assemble(
            Module[] modules, int moduleCount, ref AssemblyOptions options, IntPtr services, out IntPtr @out);
        /// <summary>
        /// One asset, in which modules that touch or overlap are bonded over the area that they share. One that touches
        /// nothing is tied to its nearest neighbour. Its fragments are the finest of each module in turn, and are all
        /// roots. A module that is itself an assembly stands for its own modules. Attachments and modes are not carried
        /// over. You may then destroy the modules' handles, but the assembly counts as made with their allocators too.
        /// <c>services</c> may be null. It fails on no modules, a skinned one, a transform that is not rigid, an option
        /// out of range, a limit, or when cancelled.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_assemble(
            Module[] modules, int moduleCount, IntPtr options, ref Services services, out IntPtr @out);
        /// <summary>
        /// One asset, in which modules that touch or overlap are bonded over the area that they share. One that touches
        /// nothing is tied to its nearest neighbour. Its fragments are the finest of each module in turn, and are all
        /// roots. A module that is itself an assembly stands for its own modules. Attachments and modes are not carried
        /// over. You may then destroy the modules' handles, but the assembly counts as made with their allocators too.
        /// <c>services</c> may be null. It fails on no modules, a skinned one, a transform that is not rigid, an option
        /// out of range, a limit, or when cancelled.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_assemble(
            Module[] modules, int moduleCount, IntPtr options, IntPtr services, out IntPtr @out);

        /// <summary>
        /// What an assembly is made of, in the order of its fragments' <c>instance</c>. Any other asset has none. Each
        /// item that is filled gets a new handle, which you destroy, and which counts as made with the assembly's
        /// allocators.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_asset_modules(
            IntPtr asset, [In, Out] Module[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_cut_defaults(CutKind kind, ref Cut @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_cut_options_defaults(ref CutOptions @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake_options_defaults(Preset preset, ref BakeOptions @out);

        /// <summary>Their material, with the style that they give it, for one part of several.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_material_of(ref BakeOptions options, ref Material @out);
        /// <summary>Their material, with the style that they give it, for one part of several.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_material_of(IntPtr options, ref Material @out);

        /// <summary>
        /// Repairs the parts, which together are one subject, and breaks them into fragments. <c>services</c> may be
        /// null. No mesh is refused for its topology. It fails on numbers that are not finite, an index out of range, a
        /// subject with no area, a flat or concave cell, an option out of range, a limit, or when cancelled.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake(
            Part[] parts, int partCount, ref BakeOptions options, ref Services services, out IntPtr @out);
        /// <summary>
        /// Repairs the parts, which together are one subject, and breaks them into fragments. <c>services</c> may be
        /// null. No mesh is refused for its topology. It fails on numbers that are not finite, an index out of range, a
        /// subject with no area, a flat or concave cell, an option out of range, a limit, or when cancelled.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake(
            Part[] parts, int partCount, ref BakeOptions options, IntPtr services, out IntPtr @out);
        /// <summary>
        /// Repairs the parts, which together are one subject, and breaks them into fragments. <c>services</c> may be
        /// null. No mesh is refused for its topology. It fails on numbers that are not finite, an index out of range, a
        /// subject with no area, a flat or concave cell, an option out of range, a limit, or when cancelled.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake(
            Part[] parts, int partCount, IntPtr options, ref Services services, out IntPtr @out);
        /// <summary>
        /// Repairs the parts, which together are one subject, and breaks them into fragments. <c>services</c> may be
        /// null. No mesh is refused for its topology. It fails on numbers that are not finite, an index out of range, a
        /// subject with no area, a flat or concave cell, an option out of range, a limit, or when cancelled.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake(
            Part[] parts, int partCount, IntPtr options, IntPtr services, out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_mode_options_defaults(ref ModeOptions @out);

        /// <summary>
        /// Makes a second asset, which shares the first's geometry and digest, and has fracture modes.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake_modes(
            IntPtr asset, ref ModeOptions options, ref Services services, out IntPtr @out);
        /// <summary>
        /// Makes a second asset, which shares the first's geometry and digest, and has fracture modes.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake_modes(
            IntPtr asset, ref ModeOptions options, IntPtr services, out IntPtr @out);
        /// <summary>
        /// Makes a second asset, which shares the first's geometry and digest, and has fracture modes.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake_modes(
            IntPtr asset, IntPtr options, ref Services services, out IntPtr @out);
        /// <summary>
        /// Makes a second asset, which shares the first's geometry and digest, and has fracture modes.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bake_modes(IntPtr asset, IntPtr options, IntPtr services, out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_options_defaults(ref BloodOptions @out);

        /// <summary>
        /// The speeds that were measured for gunshots, with full-sized stains. Its fastest drops carry over 150 m.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_options_measured(ref BloodOptions @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_spray_from(
            ref Wound wound, int tick, int pulse, ref BloodOptions options, ref Spray @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_spray_from(
            ref Wound wound, int tick, int pulse, IntPtr options, ref Spray @out);

        /// <summary>Its drops, in order.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_spray_drops(
            ref Spray spray, ref BloodOptions options, [In, Out] Drop[] @out, int capacity, out int count);
        /// <summary>Its drops, in order.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_spray_drops(
            ref Spray spray, IntPtr options, [In, Out] Drop[] @out, int capacity, out int count);

        /// <summary>A stain for each drop that lands, in the drops' order.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_spray_land(
            ref Spray spray, ref Level level, ref BloodOptions options, [In, Out] Stain[] @out, int capacity,
            out int count);
        /// <summary>A stain for each drop that lands, in the drops' order.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_spray_land(
            ref Spray spray, ref Level level, IntPtr options, [In, Out] Stain[] @out, int capacity, out int count);
        /// <summary>A stain for each drop that lands, in the drops' order.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_spray_land(
            ref Spray spray, IntPtr level, ref BloodOptions options, [In, Out] Stain[] @out, int capacity,
            out int count);
        /// <summary>A stain for each drop that lands, in the drops' order.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_spray_land(
            ref Spray spray, IntPtr level, IntPtr options, [In, Out] Stain[] @out, int capacity, out int count);

        /// <summary>
        /// What a plug becomes where it lands: a round stain of 1.9 times the cube root of its volume in radius.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_plug_stain(
            float volume, ref Vec3 at, ref Vec3 normal, int tick, ref BloodOptions options, ref Stain @out);
        /// <summary>
        /// What a plug becomes where it lands: a round stain of 1.9 times the cube root of its volume in radius.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_plug_stain(
            float volume, ref Vec3 at, ref Vec3 normal, int tick, IntPtr options, ref Stain @out);

        /// <summary>
        /// <c>side</c> rows of <c>side</c> bytes, <c>side</c> being at most 4,096: how thick a splat lies, with 0 for
        /// dry. The image spans twice a stain's length and width, and its rows run <c>along</c> the stain.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_splat_image(
            int seed, int side, [In, Out] byte[] @out, int capacity, out int count);

        /// <summary><c>age</c> is the ticks since the wound opened.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bleeding_at(int age, ref BloodOptions options, ref Bleeding @out);
        /// <summary><c>age</c> is the ticks since the wound opened.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_bleeding_at(int age, IntPtr options, ref Bleeding @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_feel_of(ref Wound wound, int age, ref BloodOptions options, ref Feel @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_feel_of(ref Wound wound, int age, IntPtr options, ref Feel @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_pools_create(ref BloodOptions options, out IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_pools_create(IntPtr options, out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_pools_destroy(IntPtr pools);

        /// <summary>
        /// The stain joins a pool or starts one, unless its ground is over 10 degrees from level. <c>pooled</c> may be
        /// null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_pools_add(IntPtr pools, ref Stain stain, ref int pooled);

        /// <summary>
        /// One tick: pools spread, and one that covers another's centre takes it in. <c>spreading</c> may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_pools_step(IntPtr pools, ref int spreading);

        /// <summary>Oldest first: those that come within <c>distance</c> of a point or, if that is null, all.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_pools_find(
            IntPtr pools, ref Vec3 point, float distance, [In, Out] Pool[] @out, int capacity, out int count);
        /// <summary>Oldest first: those that come within <c>distance</c> of a point or, if that is null, all.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_pools_find(
            IntPtr pools, IntPtr point, float distance, [In, Out] Pool[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_pools_clear(IntPtr pools);

        /// <summary>
        /// Each tick, feed it the outcomes, place the islands, and step it. One serves any number of bodies:
        /// <c>body</c> is your own number for each. With a null level, no drop lands.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_create(ref Level level, ref BloodOptions options, out IntPtr @out);
        /// <summary>
        /// Each tick, feed it the outcomes, place the islands, and step it. One serves any number of bodies:
        /// <c>body</c> is your own number for each. With a null level, no drop lands.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_create(ref Level level, IntPtr options, out IntPtr @out);
        /// <summary>
        /// Each tick, feed it the outcomes, place the islands, and step it. One serves any number of bodies:
        /// <c>body</c> is your own number for each. With a null level, no drop lands.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_create(IntPtr level, ref BloodOptions options, out IntPtr @out);
        /// <summary>
        /// Each tick, feed it the outcomes, place the islands, and step it. One serves any number of bodies:
        /// <c>body</c> is your own number for each. With a null level, no drop lands.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_create(IntPtr level, IntPtr options, out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_destroy(IntPtr blood);

        /// <summary>
        /// Takes every outcome of the body, in order. Its wounds open at the next step, and earlier ones go with their
        /// fragments. A new island lies where its parent does until it is placed.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_follow(IntPtr blood, ulong body, IntPtr outcome);

        /// <summary>Says where an island is; a scale changes its wounds' areas too.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_place(IntPtr blood, ulong body, int island, ref Matrix restToWorld);

        /// <summary>
        /// Gives an island the matrices of <c>sunder_body_pose</c>, which move its wounds before its place does.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_pose(IntPtr blood, ulong body, int island, Matrix[] joints, int count);

        /// <summary>Call it when a body is destroyed: its wounds close, and the blood that it has lost stays.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_forget(IntPtr blood, ulong body);

        /// <summary>A wound of your own, in its island's rest frame, or in the world if it has no island.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_add_wound(IntPtr blood, ulong body, ref Wound wound);

        /// <summary>
        /// A stain of your own, such as a plug's. It appears at its tick, but no sooner than the next step.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_add_stain(IntPtr blood, ref Stain stain);

        /// <summary>
        /// Runs each tick up to and including this one; it does nothing for a tick that it has already run.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_step(IntPtr blood, int tick);

        /// <summary>As new, with the same level and options, so the next tick may be any.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_clear(IntPtr blood);

        /// <summary>Those that have opened and not clotted, oldest first, in the world.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_wounds(
            IntPtr blood, [In, Out] Wound[] @out, int capacity, out int count);

        /// <summary>One for each of those.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_wound_states(
            IntPtr blood, [In, Out] WoundState[] @out, int capacity, out int count);

        /// <summary>Those with a drop still in the air, oldest first.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_sprays(
            IntPtr blood, [In, Out] Spray[] @out, int capacity, out int count);

        /// <summary>
        /// The latest that have landed, in a ring: once it is full, each new one takes the place of the oldest.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_stains(
            IntPtr blood, [In, Out] Stain[] @out, int capacity, out int count);

        /// <summary>As <c>sunder_pools_find</c>.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_pools(
            IntPtr blood, ref Vec3 point, float distance, [In, Out] Pool[] @out, int capacity, out int count);
        /// <summary>As <c>sunder_pools_find</c>.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_pools(
            IntPtr blood, IntPtr point, float distance, [In, Out] Pool[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_read(IntPtr blood, ref BloodTotals @out);

        /// <summary>
        /// Covers the totals, the open wounds, the stains, landed or not, and the pools. It looks at all of them.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_blood_digest(IntPtr blood, out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_strike_options_defaults(ref StrikeOptions @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_damage_options_defaults(ref DamageOptions @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_options_defaults(ref BodyOptions @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_create(IntPtr asset, ref BodyOptions options, out IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_create(IntPtr asset, IntPtr options, out IntPtr @out);

        /// <summary>
        /// From the bytes of <c>sunder_body_save</c>, which hold the asset too. <c>allocator</c> serves both, and may
        /// be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_load(byte[] save, int count, ref Allocator allocator, out IntPtr @out);
        /// <summary>
        /// From the bytes of <c>sunder_body_save</c>, which hold the asset too. <c>allocator</c> serves both, and may
        /// be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_load(byte[] save, int count, IntPtr allocator, out IntPtr @out);

        /// <summary>
        /// From the bytes of <c>sunder_body_snapshot</c>. Fails with <c>SUNDER_MISMATCH</c> unless the asset has the
        /// digest of the one that the body had. <c>allocator</c> may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_restore(
            IntPtr asset, byte[] snapshot, int count, ref Allocator allocator, out IntPtr @out);
        /// <summary>
        /// From the bytes of <c>sunder_body_snapshot</c>. Fails with <c>SUNDER_MISMATCH</c> unless the asset has the
        /// digest of the one that the body had. <c>allocator</c> may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_restore(
            IntPtr asset, byte[] snapshot, int count, IntPtr allocator, out IntPtr @out);

        /// <summary>
        /// A body in the same state, with the same poses, allocator and profiler, that goes its own way from here. It
        /// costs only a copy of the tables. To predict a shot, cut a clone, and keep whichever turns out right.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_clone(IntPtr body, out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_destroy(IntPtr body);

        /// <summary>
        /// Reports the stages of its later calls to a copy of <c>profiler</c> or, if that is null, to nothing.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_set_profiler(IntPtr body, ref Profiler profiler);
        /// <summary>
        /// Reports the stages of its later calls to a copy of <c>profiler</c> or, if that is null, to nothing.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_set_profiler(IntPtr body, IntPtr profiler);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_strike(
            IntPtr body, int island, ref Blow blow, ref StrikeOptions options, IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_strike(
            IntPtr body, int island, ref Blow blow, IntPtr options, IntPtr @out);

        /// <summary>One that misses succeeds, and changes nothing.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_cut(
            IntPtr body, int island, ref Cut cut, ref CutOptions options, IntPtr @out);
        /// <summary>One that misses succeeds, and changes nothing.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_cut(IntPtr body, int island, ref Cut cut, IntPtr options, IntPtr @out);

        /// <summary>
        /// The same for 1 to <c>SUNDER_MAX_BORES</c> bores at once, as for a shotgun. They make one outcome and one
        /// edit.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_cut_bores(
            IntPtr body, int island, Cut[] bores, int count, ref CutOptions options, IntPtr @out);
        /// <summary>
        /// The same for 1 to <c>SUNDER_MAX_BORES</c> bores at once, as for a shotgun. They make one outcome and one
        /// edit.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_cut_bores(
            IntPtr body, int island, Cut[] bores, int count, IntPtr options, IntPtr @out);

        /// <summary>One that misses or is too weak succeeds, and changes nothing.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_harm(
            IntPtr body, int island, ref Harm harm, ref CutOptions options, IntPtr @out);
        /// <summary>One that misses or is too weak succeeds, and changes nothing.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_harm(
            IntPtr body, int island, ref Harm harm, IntPtr options, IntPtr @out);

        /// <summary>
        /// Breaks what the anchored islands' weight and loads overload, until nothing more gives way. All that breaks
        /// comes out as one edit, from the call that finishes. Until then the body does not change, so neither the
        /// division of the work nor a save and load changes the result. While nothing changes, further calls cost next
        /// to nothing. A solve that does not converge fails with <c>SUNDER_LIMIT_EXCEEDED</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_settle(IntPtr body, ref SettleOptions options, IntPtr @out);
        /// <summary>
        /// Breaks what the anchored islands' weight and loads overload, until nothing more gives way. All that breaks
        /// comes out as one edit, from the call that finishes. Until then the body does not change, so neither the
        /// division of the work nor a save and load changes the result. While nothing changes, further calls cost next
        /// to nothing. A solve that does not converge fails with <c>SUNDER_LIMIT_EXCEEDED</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_settle(IntPtr body, IntPtr options, IntPtr @out);

        /// <summary>Wears or breaks bonds of your own choice, in any islands.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_damage(
            IntPtr body, BondDamage[] list, int count, ref DamageOptions options, IntPtr @out);
        /// <summary>Wears or breaks bonds of your own choice, in any islands.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_damage(
            IntPtr body, BondDamage[] list, int count, IntPtr options, IntPtr @out);

        /// <summary>
        /// Replaces a fragment of the asset with its children there, which inherit its damage. A leaf stays as it is.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_refine(IntPtr body, int fragment, IntPtr @out);

        /// <summary>Anchors the island's fragments that the box holds.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_anchor(IntPtr body, int island, ref Anchor anchor, IntPtr @out);

        /// <summary>Anchors the fragment, and so all that it is later cut into.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_anchor_fragment(IntPtr body, int fragment, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_unanchor(IntPtr body, int island, IntPtr @out);

        /// <summary>
        /// Retires the island with its fragments and their bonds, which frees their geometry and their share of the
        /// budget.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_release(IntPtr body, int island, IntPtr @out);

        /// <summary>
        /// Copies one matrix for each joint, from the rest frame to posed space; with none, the island is at rest
        /// again. An island that comes off keeps its parent's pose. Fails if a joint with any weight has no finite
        /// matrix.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_pose(IntPtr body, int island, Matrix[] joints, int count);

        /// <summary>As far as the last joint that has weight; none at rest.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_pose_of(
            IntPtr body, int island, [In, Out] Matrix[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_resolve_blow(
            IntPtr body, int island, ref Blow blow, ref StrikeOptions options, IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_resolve_blow(
            IntPtr body, int island, ref Blow blow, IntPtr options, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_resolve_cut(
            IntPtr body, int island, ref Cut cut, ref CutOptions options, IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_resolve_cut(
            IntPtr body, int island, ref Cut cut, IntPtr options, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_resolve_bores(
            IntPtr body, int island, Cut[] bores, int count, ref CutOptions options, IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_resolve_bores(
            IntPtr body, int island, Cut[] bores, int count, IntPtr options, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_resolve_harm(
            IntPtr body, int island, ref Harm harm, ref CutOptions options, IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_resolve_harm(
            IntPtr body, int island, ref Harm harm, IntPtr options, IntPtr @out);

        /// <summary>
        /// Takes an edit from this body or a twin: one of the same asset and frontier, which has had the same edits.
        /// Out of turn, it fails with <c>SUNDER_MISMATCH</c>. But bores that were only resolved apply in any order.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_apply(IntPtr body, byte[] edit, int count, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_read(IntPtr body, ref BodyData @out);

        /// <summary>A new handle to its asset, which you destroy.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_asset(IntPtr body, out IntPtr @out);

        /// <summary>Each bond that the blow would reach.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_reach(
            IntPtr body, int island, ref Blow blow, Scope scope, [In, Out] Reached[] @out, int capacity, out int count);

        /// <summary>The first place where a segment meets the island's skin or an open cut face.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_cast_ray(
            IntPtr body, int island, ref Vec3 from, ref Vec3 to, ref Hit @out);

        /// <summary>
        /// Empties the outcome, and gives it only the passages that <c>sunder_body_harm</c> would. The harm must be a
        /// bullet.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_trace(IntPtr body, int island, ref Harm bullet, IntPtr @out);

        /// <summary>
        /// Empties the outcome, and gives it only the stress in each unbroken bond and each anchor of the anchored
        /// islands, for <c>sunder_outcome_strained</c>. Nothing breaks. A bond between fragments that are both wholly
        /// inside anchors bears nothing, and is left out. It fails as <c>sunder_body_settle</c> does.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_stress(IntPtr body, ref StressOptions options, IntPtr @out);
        /// <summary>
        /// Empties the outcome, and gives it only the stress in each unbroken bond and each anchor of the anchored
        /// islands, for <c>sunder_outcome_strained</c>. Nothing breaks. A bond between fragments that are both wholly
        /// inside anchors bears nothing, and is left out. It fails as <c>sunder_body_settle</c> does.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_stress(IntPtr body, IntPtr options, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_islands(
            IntPtr body, [In, Out] Island[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_fragments(
            IntPtr body, int island, [In, Out] int[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_batches(
            IntPtr body, [In, Out] BatchId[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_island_batches(
            IntPtr body, int island, [In, Out] BatchId[] @out, int capacity, out int count);

        /// <summary>All of them, broken or not.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_bonds(IntPtr body, [In, Out] Bond[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_fragment_bonds(
            IntPtr body, int fragment, [In, Out] Bond[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_island(IntPtr body, int island, ref Island @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_fragment(IntPtr body, int fragment, ref Fragment @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_material(IntPtr body, int fragment, ref Material @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_bond(IntPtr body, int bond, ref Bond @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_fragment_mesh(
            IntPtr body, int fragment, ref MeshOptions options, IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_fragment_mesh(IntPtr body, int fragment, IntPtr options, IntPtr @out);

        /// <summary>
        /// That mesh's key without the cost of building it, to look for buffers that another body has uploaded.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_fragment_mesh_key(
            IntPtr body, int fragment, ref MeshOptions options, out ulong @out);
        /// <summary>
        /// That mesh's key without the cost of building it, to look for buffers that another body has uploaded.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_fragment_mesh_key(
            IntPtr body, int fragment, IntPtr options, out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_collider(IntPtr body, int fragment, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_cell(IntPtr body, int fragment, IntPtr @out);

        /// <summary>
        /// One of its island's hulls: fitted anew if the island has a pose, and otherwise its collider. Its origin is
        /// where that pose puts the fragment's centre of mass, and <c>joints</c> and <c>weights</c>, which may be null,
        /// are of that centre. To follow later poses cheaply, move the hull rigidly with their <c>sunder_skinning</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_posed_collider(
            IntPtr body, int fragment, IntPtr @out, ref Joints joints, ref Vec4 weights);

        /// <summary>
        /// Its fragments, less the parts of cut faces that the island hides. It is always at rest and still skinned,
        /// and may have no triangles. Every batch of an asset, or of one module of an assembly, has the same origin,
        /// which never moves.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_batch_mesh(
            IntPtr body, ref BatchId batch, ref MeshOptions options, IntPtr @out);
        /// <summary>
        /// Its fragments, less the parts of cut faces that the island hides. It is always at rest and still skinned,
        /// and may have no triangles. Every batch of an asset, or of one module of an assembly, has the same origin,
        /// which never moves.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_batch_mesh(IntPtr body, ref BatchId batch, IntPtr options, IntPtr @out);

        /// <summary>
        /// The key of that mesh. Intact bodies of one asset have the same keys, and only the first pays to find them.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_batch_mesh_key(
            IntPtr body, ref BatchId batch, ref MeshOptions options, out ulong @out);
        /// <summary>
        /// The key of that mesh. Intact bodies of one asset have the same keys, and only the first pays to find them.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_batch_mesh_key(
            IntPtr body, ref BatchId batch, IntPtr options, out ulong @out);

        /// <summary>The origin of that mesh, at which to draw buffers that were found by their key.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_batch_mesh_origin(IntPtr body, ref BatchId batch, out Vec3 @out);

        /// <summary>
        /// All its batches as one mesh. In a pose it has no joints or weights, unless it is asked for at rest.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_mesh(IntPtr body, int island, ref MeshOptions options, IntPtr @out);
        /// <summary>
        /// All its batches as one mesh. In a pose it has no joints or weights, unless it is asked for at rest.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_mesh(IntPtr body, int island, IntPtr options, IntPtr @out);

        /// <summary>Its fragments' colliders.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_hulls(IntPtr body, int island, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_mass(IntPtr body, int island, out MassProperties @out);

        /// <summary>
        /// The body and its asset, for a player's save. It opens as the same body in every later release.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_save(IntPtr body, IntPtr @out);

        /// <summary>
        /// The body without its asset, for a peer that has that, or for many bodies whose asset is stored once beside
        /// them.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_snapshot(IntPtr body, IntPtr @out);

        /// <summary>
        /// Equal for bodies with the same fragments, bonds, health, islands and anchors. It looks at all of them.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_body_digest(IntPtr body, out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decal_options_defaults(ref DecalOptions @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_shot_defaults(ref Shot @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_create(ref DecalOptions options, out IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_create(IntPtr options, out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_destroy(IntPtr decals);

        /// <summary>
        /// Starts a frame, at your clock in seconds. The ring empties if the round is another, or the clock has run
        /// backwards.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_set_clock(IntPtr decals, double time, int round);

        /// <summary>
        /// It makes no marks for a number that it has seen, or a shot from an earlier round. <c>marks</c> may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_add(IntPtr decals, ref Shot shot, ref int marks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_follow(IntPtr decals, ulong body, IntPtr outcome);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_place(IntPtr decals, ulong body, int island, ref Matrix restToWorld);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_pose(
            IntPtr decals, ulong body, int island, Matrix[] joints, int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_forget(IntPtr decals, ulong body);

        /// <summary>
        /// Every mark that still shows, as one list of triangles, counter-clockwise from outside. It lives until the
        /// next call of this.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_vertices(IntPtr decals, out IntPtr vertices, out int count);

        /// <summary>How many marks that is.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_decals_count(IntPtr decals, out int @out);

        /// <summary>That of its <c>interior</c>, in its <c>interior_color</c>. What bleeds is wet.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_interior_look_of(ref Material material, ref InteriorLook @out);

        /// <summary>
        /// Two images, one after the other: the colour texture in sRGB, and the normal map with green toward the top
        /// row. Each is 256 rows of 256 pixels of red, green, blue and alpha, from the top row down, where v is 0.
        /// Fibres run along u. It takes some milliseconds, so keep the result.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_interior_images(
            Interior interior, [In, Out] byte[] @out, int capacity, out int count);

        /// <summary>
        /// The transform of a point with these joints: the weighted mean of their matrices. One with no weight stays at
        /// rest.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_skinning(
            ref Joints joints, ref Vec4 weights, Matrix[] pose, int count, out Matrix @out);

        /// <summary>The wound where the pose shows it, with no weights left.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_posed_wound(ref Wound wound, Matrix[] pose, int count, ref Wound @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_launch_defaults(ref Launch @out);

        /// <summary>
        /// For a piece with its centre of mass at <c>center</c>: the parent's velocity at that point, plus its share of
        /// the throw.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_launch_velocity(
            ref Launch launch, ref Vec3 center, float mass, out Vec3 @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_create(ref BloodOptions options, out IntPtr @out);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_create(IntPtr options, out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_destroy(IntPtr ribbons);

        /// <summary>
        /// A width of 0.03 suits a limb. The id is <c>SUNDER_NONE</c> at the cap, or with the fluid off.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_start(IntPtr ribbons, ref Vec3 at, float width, out int @out);

        /// <summary>Says where the piece is now.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_move(IntPtr ribbons, int ribbon, ref Vec3 to);

        /// <summary>Call it when the piece lands. Its slot is free at once, and what it has left thins away.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_stop(IntPtr ribbons, int ribbon);

        /// <summary>One tick: points age, and each running ribbon leaves a new one.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_step(IntPtr ribbons);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_clear(IntPtr ribbons);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_running(IntPtr ribbons, out int @out);

        /// <summary>
        /// Every ribbon, as one list of triangles that face <c>eye</c>. It lives until the next call of this.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_ribbons_vertices(
            IntPtr ribbons, ref Vec3 eye, out IntPtr vertices, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_read_changes(IntPtr scene, ref SceneChanges @out);

        /// <summary>
        /// By ascending id. Get a created or changed one's mesh from <c>sunder_scene_mesh</c>, before the next step.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_batches(
            IntPtr scene, Change change, [In, Out] SceneBatch[] @out, int capacity, out int count);

        /// <summary>Every batch that is new or has moved, in no fixed order of ids.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_placed_batches(
            IntPtr scene, [In, Out] PlacedBatch[] @out, int capacity, out int count);

        /// <summary>Destroy their rigid bodies, and wake what lay on them. Their pairs end with them.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_removed_islands(
            IntPtr scene, [In, Out] SceneIsland[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_new_shapes(
            IntPtr scene, [In, Out] NewShape[] @out, int capacity, out int count);

        /// <summary>Wake them, and what lay on the shapes that they lose.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_reshaped_islands(
            IntPtr scene, [In, Out] RigidBodyChange[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_made_islands(
            IntPtr scene, [In, Out] RigidBodyChange[] @out, int capacity, out int count);

        /// <summary>A run for each rigid body of those two lists.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_lost_shapes(
            IntPtr scene, [In, Out] ulong[] @out, int capacity, out int count);

        /// <summary>Likewise. A shape that has only moved is both lost and gained.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_gained_shapes(
            IntPtr scene, [In, Out] PlacedShape[] @out, int capacity, out int count);

        /// <summary>
        /// Move each there: a held one during the next step, as a kinematic body moves, and any other at once.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_placed_islands(
            IntPtr scene, [In, Out] IslandMotion[] @out, int capacity, out int count);

        /// <summary>Wake each, and set its velocities.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_thrown_islands(
            IntPtr scene, [In, Out] IslandMotion[] @out, int capacity, out int count);

        /// <summary>
        /// Put these to sleep, all at once. They are piles of rubble that only creep, which an engine would keep awake.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_asleep_islands(
            IntPtr scene, [In, Out] SceneIsland[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_passing_pairs(
            IntPtr scene, [In, Out] PassingPair[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_prop_pushes(
            IntPtr scene, [In, Out] PropPush[] @out, int capacity, out int count);

        /// <summary>No rigid body has them, or will again.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_retired_shapes(
            IntPtr scene, [In, Out] ulong[] @out, int capacity, out int count);

        /// <summary>In the order that they happened.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_events(
            IntPtr scene, [In, Out] SceneEvent[] @out, int capacity, out int count);

        /// <summary>Of the event at an index of that list.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_event_material(IntPtr scene, int index, ref Material @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_added_bodies(
            IntPtr scene, [In, Out] int[] @out, int capacity, out int count);

        /// <summary>By you, or because nothing of them is left.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_removed_bodies(
            IntPtr scene, [In, Out] int[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_outcomes(
            IntPtr scene, [In, Out] SceneOutcome[] @out, int capacity, out int count);

        /// <summary>
        /// Fills <c>out</c> with the change at an index of that list, to read as any outcome. It outlasts the step.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_copy_outcome(IntPtr scene, int index, IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_options_defaults(ref SceneOptions @out);

        /// <summary>
        /// Many bodies in one world, with their rubble, blood and marks. It has no clock and no physics: in each tick,
        /// step your physics engine, give <c>sunder_scene_step</c> what that did, and apply the changes.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_create(ref SceneOptions options, out IntPtr @out);
        /// <summary>
        /// Many bodies in one world, with their rubble, blood and marks. It has no clock and no physics: in each tick,
        /// step your physics engine, give <c>sunder_scene_step</c> what that did, and apply the changes.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_create(IntPtr options, out IntPtr @out);

        /// <summary>
        /// From the bytes of <c>sunder_scene_save</c>. Its first step announces every body, batch and rigid body. A
        /// save keeps no options.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_load(
            byte[] save, int count, ref SceneOptions options, out IntPtr @out);
        /// <summary>
        /// From the bytes of <c>sunder_scene_save</c>. Its first step announces every body, batch and rigid body. A
        /// save keeps no options.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_load(byte[] save, int count, IntPtr options, out IntPtr @out);

        /// <summary>
        /// The same for a peer, which then follows the messages of the scene that was saved. A peer decides nothing:
        /// its islands are all held, and its calls that would change a body fail with <c>SUNDER_UNSUPPORTED</c>, but
        /// for <c>sunder_scene_pose</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_join(
            byte[] save, int count, ref SceneOptions options, out IntPtr @out);
        /// <summary>
        /// The same for a peer, which then follows the messages of the scene that was saved. A peer decides nothing:
        /// its islands are all held, and its calls that would change a body fail with <c>SUNDER_UNSUPPORTED</c>, but
        /// for <c>sunder_scene_pose</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_join(byte[] save, int count, IntPtr options, out IntPtr @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_destroy(IntPtr scene);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_place_options_defaults(ref PlaceOptions @out);

        /// <summary>
        /// <c>rest_to_world</c> is a rotation and a translation, such as <c>sunder_placement</c> makes, and null means
        /// neither. The first time that an asset with anchors is added, its stresses are solved, so do that as the
        /// level loads. You may destroy the asset's handle at once. But its allocator must work until the scene is
        /// destroyed, and so is each clone and asset that you took from one of the scene's bodies.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_add(
            IntPtr scene, IntPtr asset, ref Matrix restToWorld, ref PlaceOptions options, out int @out);
        /// <summary>
        /// <c>rest_to_world</c> is a rotation and a translation, such as <c>sunder_placement</c> makes, and null means
        /// neither. The first time that an asset with anchors is added, its stresses are solved, so do that as the
        /// level loads. You may destroy the asset's handle at once. But its allocator must work until the scene is
        /// destroyed, and so is each clone and asset that you took from one of the scene's bodies.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_add(
            IntPtr scene, IntPtr asset, ref Matrix restToWorld, IntPtr options, out int @out);
        /// <summary>
        /// <c>rest_to_world</c> is a rotation and a translation, such as <c>sunder_placement</c> makes, and null means
        /// neither. The first time that an asset with anchors is added, its stresses are solved, so do that as the
        /// level loads. You may destroy the asset's handle at once. But its allocator must work until the scene is
        /// destroyed, and so is each clone and asset that you took from one of the scene's bodies.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_add(
            IntPtr scene, IntPtr asset, IntPtr restToWorld, ref PlaceOptions options, out int @out);
        /// <summary>
        /// <c>rest_to_world</c> is a rotation and a translation, such as <c>sunder_placement</c> makes, and null means
        /// neither. The first time that an asset with anchors is added, its stresses are solved, so do that as the
        /// level loads. You may destroy the asset's handle at once. But its allocator must work until the scene is
        /// destroyed, and so is each clone and asset that you took from one of the scene's bodies.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_add(
            IntPtr scene, IntPtr asset, IntPtr restToWorld, IntPtr options, out int @out);

        /// <summary>With all that has come off it.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_remove(IntPtr scene, int body);

        /// <summary>Clears one island away, with no event.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_remove_island(IntPtr scene, int body, int island);

        /// <summary>
        /// Moves the body's standing island, as for a character in each tick. A structure's anchored parts go with it.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_place(IntPtr scene, int body, ref Matrix restToWorld);

        /// <summary>
        /// Gives the standing island one matrix for each joint, as <c>sunder_body_pose</c> does. Its shapes follow
        /// within some ticks, and at once if something touches them. Peers are sent a pose only with a cut, so they
        /// animate their own.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_pose(IntPtr scene, int body, Matrix[] joints, int count);

        /// <summary>Changes the <c>is_held</c> that it was added with, as when a character dies.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_hold(IntPtr scene, int body, int isHeld);

        /// <summary>Gives a loose island an impulse, in newton seconds, at a point. A held one does not move.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_push(
            IntPtr scene, int body, int island, ref Vec3 at, ref Vec3 impulse);

        /// <summary>
        /// Applies an edit of your own. Resolve it on the handle from <c>sunder_scene_body</c>, or take it from a clone
        /// of that. A step may make edits of its own, so take the clone after the last step. <c>thrown</c> may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_apply(
            IntPtr scene, int body, byte[] edit, int count, ref Throw thrown, IntPtr @out);
        /// <summary>
        /// Applies an edit of your own. Resolve it on the handle from <c>sunder_scene_body</c>, or take it from a clone
        /// of that. A step may make edits of its own, so take the clone after the last step. <c>thrown</c> may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_apply(
            IntPtr scene, int body, byte[] edit, int count, IntPtr thrown, IntPtr @out);

        /// <summary>Where the players are. Rubble that is near them stays longest. The points must be finite.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_set_viewers(IntPtr scene, Vec3[] points, int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_attack_options_defaults(ref AttackOptions @out);

        /// <summary>
        /// A bullet goes on from one island to the next for as long as it has energy. An explosion also pushes loose
        /// things within four radii. A collision is given to the nearest island.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_harm(IntPtr scene, ref Harm harm, ref AttackOptions options);
        /// <summary>
        /// A bullet goes on from one island to the next for as long as it has energy. An explosion also pushes loose
        /// things within four radii. A collision is given to the nearest island.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_harm(IntPtr scene, ref Harm harm, IntPtr options);

        /// <summary>A slice needs a radius, unless it is for <c>only</c> one body.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_cut(IntPtr scene, ref Cut cut, ref AttackOptions options);
        /// <summary>A slice needs a radius, unless it is for <c>only</c> one body.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_cut(IntPtr scene, ref Cut cut, IntPtr options);

        /// <summary>A projectile or an impact is given to the nearest island.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_strike(IntPtr scene, ref Blow blow, ref AttackOptions options);
        /// <summary>A projectile or an impact is given to the nearest island.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_strike(IntPtr scene, ref Blow blow, IntPtr options);

        /// <summary>
        /// Runs one tick, given what the physics engine did since the last. <c>motions</c> are of each dynamic island
        /// that is awake or has just fallen asleep. <c>contacts</c> are of each of those, and of each prop with a mass
        /// that lies on an island, asleep or not; list a pair one way round. Islands that are gone are passed over, and
        /// a peer takes no notice of either list. It fails only on a number that is not finite, a mass under 0, a zero
        /// normal, or a transform that is not rigid.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_step(
            IntPtr scene, IslandMotion[] motions, int motionCount, Contact[] contacts, int contactCount);

        /// <summary>
        /// For a peer: applies the next message, or does nothing for an empty one. One that is late, repeated, early or
        /// from another scene fails with <c>SUNDER_MISMATCH</c>. One that is cut short, corrupt, forged or makes no
        /// sense fails with <c>SUNDER_INVALID_INPUT</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_receive(IntPtr scene, byte[] message, int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_read(IntPtr scene, ref SceneData @out);

        /// <summary>
        /// The nearest hit on the exact geometry of any body but <c>ignored</c>, which may be <c>SUNDER_NONE</c>.
        /// <c>rest</c> gets the same hit in the island's rest frame, with its fragment and part. It and <c>material</c>
        /// may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_cast_ray(
            IntPtr scene, ref Vec3 from, ref Vec3 to, int ignored, ref SceneHit @out, ref Hit rest,
            ref Material material);
        /// <summary>
        /// The nearest hit on the exact geometry of any body but <c>ignored</c>, which may be <c>SUNDER_NONE</c>.
        /// <c>rest</c> gets the same hit in the island's rest frame, with its fragment and part. It and <c>material</c>
        /// may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_cast_ray(
            IntPtr scene, ref Vec3 from, ref Vec3 to, int ignored, ref SceneHit @out, ref Hit rest, IntPtr material);
        /// <summary>
        /// The nearest hit on the exact geometry of any body but <c>ignored</c>, which may be <c>SUNDER_NONE</c>.
        /// <c>rest</c> gets the same hit in the island's rest frame, with its fragment and part. It and <c>material</c>
        /// may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_cast_ray(
            IntPtr scene, ref Vec3 from, ref Vec3 to, int ignored, ref SceneHit @out, IntPtr rest,
            ref Material material);
        /// <summary>
        /// The nearest hit on the exact geometry of any body but <c>ignored</c>, which may be <c>SUNDER_NONE</c>.
        /// <c>rest</c> gets the same hit in the island's rest frame, with its fragment and part. It and <c>material</c>
        /// may be null.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_cast_ray(
            IntPtr scene, ref Vec3 from, ref Vec3 to, int ignored, ref SceneHit @out, IntPtr rest, IntPtr material);

        /// <summary>As <c>sunder_body_batch_mesh</c>.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_mesh(
            IntPtr scene, ref SceneBatch batch, ref MeshOptions options, IntPtr @out);
        /// <summary>As <c>sunder_body_batch_mesh</c>.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_mesh(IntPtr scene, ref SceneBatch batch, IntPtr options, IntPtr @out);

        /// <summary>
        /// The key of that mesh without the cost of building it, to look for buffers that you have uploaded.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_mesh_key(
            IntPtr scene, ref SceneBatch batch, ref MeshOptions options, out ulong @out);
        /// <summary>
        /// The key of that mesh without the cost of building it, to look for buffers that you have uploaded.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_mesh_key(
            IntPtr scene, ref SceneBatch batch, IntPtr options, out ulong @out);

        /// <summary>The origin of that mesh, at which to draw buffers that were found by their key.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_mesh_origin(IntPtr scene, ref SceneBatch batch, out Vec3 @out);

        /// <summary>
        /// A skinned mesh is at rest, so draw it with these joint matrices. There are none if it has no pose, or is
        /// gone.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_pose_of(
            IntPtr scene, ref SceneBatch batch, [In, Out] Matrix[] @out, int capacity, out int count);

        /// <summary>By ascending id.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_bodies(
            IntPtr scene, [In, Out] int[] @out, int capacity, out int count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_tag_of(IntPtr scene, int body, out ulong @out);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_motion(IntPtr scene, int body, int island, ref IslandMotion @out);

        /// <summary>What lies on the body's anchored islands, for <c>sunder_body_stress</c>.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_loads_on(
            IntPtr scene, int body, [In, Out] Load[] @out, int capacity, out int count);

        /// <summary>
        /// Borrows a body, for every call that takes a const one. The others fail with <c>SUNDER_INVALID_HANDLE</c>.
        /// Once the body is removed, calls on it fail with <c>SUNDER_RETIRED_ID</c>.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_body(IntPtr scene, int body, out IntPtr @out);

        /// <summary>
        /// Borrows the blood, which the scene steps and keeps on its bodies. Draw it, and add stains of your own.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_blood(IntPtr scene, out IntPtr @out);

        /// <summary>Likewise the bullet marks.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_marks(IntPtr scene, out IntPtr @out);

        /// <summary>
        /// Every body with its asset and its motion, the attacks that wait, the blood and the marks. It opens in every
        /// later release. To let a peer join, send it this, and then the message of each later step.
        /// </summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_save(IntPtr scene, IntPtr @out);

        /// <summary>Of every body's id and digest. A peer that has had every message has its server's.</summary>
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status sunder_scene_digest(IntPtr scene, out ulong @out);
    }
}

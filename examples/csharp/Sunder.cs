// Assets and bodies as C# objects. It needs no unsafe code and nothing past C# 7.2.
using System;
using System.Runtime.InteropServices;
using System.Text;
using static Sunder.Interop;
using static Sunder.Native;

namespace Sunder
{
    public sealed class SunderException : Exception
    {
        /// <summary>A value of Native.Status.</summary>
        public readonly uint Status;

        public SunderException(uint status, string message) : base(message)
        {
            Status = status;
        }
    }

    /// <summary>All that an engine needs to show an island and set it flying. Points are relative to its centre.
    /// </summary>
    public sealed class Piece
    {
        public float[] Positions, Normals, Uvs;
        public int[] Indices;
        public Primitive[] Primitives;
        public float[][] Hulls;
        public MassProperties Mass;
    }

    public sealed class Asset : IDisposable
    {
        internal IntPtr Handle;

        Asset()
        {
        }

        /// <summary>Takes any triangle mesh. Normals and UVs go in the part as the positions do.</summary>
        public static Asset Bake(Vec3[] positions, int[] indices, Preset preset, uint pieces, uint seed)
        {
            var options = new BakeOptions { Size = Marshal.SizeOf<BakeOptions>() };
            Check(sunder_bake_options_defaults(preset, ref options));
            options.Pieces = (int)pieces;
            options.Seed = unchecked((int)seed);

            using (Pin pinnedPositions = new Pin(positions), pinnedIndices = new Pin(indices))
            {
                var part = new Part
                {
                    Size = Marshal.SizeOf<Part>(),
                    VertexCount = positions.Length,
                    Positions = new View { First = pinnedPositions.Address },
                    Indices = new IndexView { First = pinnedIndices.Address, Count = indices.Length, Width = 4 },
                    InteriorSlot = 1,
                };
                var asset = new Asset();
                Check(sunder_bake(new[] { part }, 1, ref options, IntPtr.Zero, out asset.Handle));
                return asset;
            }
        }

        /// <summary>Takes the bytes of a file from `sunder bake`.</summary>
        public static Asset Load(byte[] bytes)
        {
            var asset = new Asset();
            Check(sunder_asset_load(bytes, bytes.Length, IntPtr.Zero, out asset.Handle));
            return asset;
        }

        public void Dispose()
        {
            Check(sunder_asset_destroy(Handle));
            Handle = IntPtr.Zero;
        }
    }

    public sealed class Body : IDisposable
    {
        IntPtr body, outcome, mesh, hulls;

        public Body(Asset asset)
        {
            Check(sunder_body_create(asset.Handle, IntPtr.Zero, out body));
            Check(sunder_outcome_create(out outcome));
            Check(sunder_mesh_create(out mesh));
            Check(sunder_hulls_create(out hulls));
        }

        /// <summary>The island that has stood through every blow.</summary>
        public int Standing => Read().Standing;

        public int FragmentCount => Read().FragmentCount;

        public ulong Digest()
        {
            Check(sunder_body_digest(body, out ulong digest));
            return digest;
        }

        /// <summary>Returns the islands that came loose.</summary>
        public int[] Blast(int island, Vec3 at, float inner, float outer)
        {
            var blow = new Blow
            {
                Size = Marshal.SizeOf<Blow>(), Kind = BlowKind.Blast, At = at, Inner = inner, Outer = outer,
            };
            Check(sunder_body_strike(body, island, ref blow, IntPtr.Zero, outcome));
            return Detached();
        }

        /// <summary>Makes a bullet hole, and returns the islands that came loose.</summary>
        public int[] Bore(int island, Vec3 from, Vec3 to, float radius)
        {
            var cut = new Cut { Size = Marshal.SizeOf<Cut>() };
            Check(sunder_cut_defaults(CutKind.Bore, ref cut));
            cut.From = from;
            cut.To = to;
            cut.Radius = radius;
            Check(sunder_body_cut(body, island, ref cut, IntPtr.Zero, outcome));
            return Detached();
        }

        public Piece PieceOf(int island)
        {
            var data = new MeshData { Size = Marshal.SizeOf<MeshData>() };
            Check(sunder_body_mesh(body, island, IntPtr.Zero, mesh));
            Check(sunder_mesh_read(mesh, ref data));

            var piece = new Piece
            {
                Positions = Floats(data.Positions, 3 * data.VertexCount),
                Normals = Floats(data.Normals, 3 * data.VertexCount),
                Uvs = Floats(Marshal.ReadIntPtr(data.UvSets), 2 * data.VertexCount),
                Indices = Ints(data.Indices, data.IndexCount),
                Primitives = Primitives(),
                Hulls = HullsOf(island),
            };
            Check(sunder_body_mass(body, island, out piece.Mass));
            return piece;
        }

        public void Dispose()
        {
            Check(sunder_hulls_destroy(hulls));
            Check(sunder_mesh_destroy(mesh));
            Check(sunder_outcome_destroy(outcome));
            Check(sunder_body_destroy(body));
            body = outcome = mesh = hulls = IntPtr.Zero;
        }

        BodyData Read()
        {
            var data = new BodyData { Size = Marshal.SizeOf<BodyData>() };
            Check(sunder_body_read(body, ref data));
            return data;
        }

        int[] Detached()
        {
            var data = new OutcomeData { Size = Marshal.SizeOf<OutcomeData>() };
            Check(sunder_outcome_read(outcome, ref data));
            return Ints(data.Detached, data.DetachedCount);
        }

        // A list takes two calls: one for its length, and one to fill an array whose first item has its size set.
        Primitive[] Primitives()
        {
            Check(sunder_mesh_primitives(mesh, null, 0, out int count));
            var list = new Primitive[count];
            if (count > 0) list[0].Size = Marshal.SizeOf<Primitive>();
            Check(sunder_mesh_primitives(mesh, list, list.Length, out count));
            return list;
        }

        float[][] HullsOf(int island)
        {
            Check(sunder_body_hulls(body, island, hulls));
            Check(sunder_hulls_read(hulls, null, 0, out int count));
            var list = new Hull[count];
            if (count > 0) list[0].Size = Marshal.SizeOf<Hull>();
            Check(sunder_hulls_read(hulls, list, list.Length, out count));
            return Array.ConvertAll(list, hull => Floats(hull.Points, 3 * hull.PointCount));
        }
    }

    static class Interop
    {
        public static void Check(Status status)
        {
            if (status == Status.Ok) return;
            IntPtr text = sunder_last_error();
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) ++length;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            throw new SunderException((uint)status, Encoding.UTF8.GetString(bytes));
        }

        public static float[] Floats(IntPtr first, int count)
        {
            var copy = new float[count];
            if (count > 0) Marshal.Copy(first, copy, 0, count);
            return copy;
        }

        public static int[] Ints(IntPtr first, int count)
        {
            var copy = new int[count];
            if (count > 0) Marshal.Copy(first, copy, 0, count);
            return copy;
        }

        /// <summary>Holds an array still while native code reads it.</summary>
        public sealed class Pin : IDisposable
        {
            GCHandle handle;

            public Pin(Array array)
            {
                handle = GCHandle.Alloc(array, GCHandleType.Pinned);
            }

            public IntPtr Address => handle.AddrOfPinnedObject();

            public void Dispose() => handle.Free();
        }
    }
}

// The C example's crate, bullet and blast, from C#. It ends with the same digest.
using System;
using Sunder;

static class ShootCrate
{
    static readonly Vec3[] Corners =
    {
        new Vec3(-0.5f, 0, -0.5f), new Vec3(0.5f, 0, -0.5f), new Vec3(-0.5f, 1, -0.5f), new Vec3(0.5f, 1, -0.5f),
        new Vec3(-0.5f, 0, 0.5f), new Vec3(0.5f, 0, 0.5f), new Vec3(-0.5f, 1, 0.5f), new Vec3(0.5f, 1, 0.5f),
    };

    static readonly int[] Indices =
    {
        0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3,
    };

    /// <summary>A game would make a mesh, convex colliders and a rigid body of each piece here.</summary>
    static void Spawn(Body body, int[] islands)
    {
        foreach (int island in islands)
        {
            Piece piece = body.PieceOf(island);
            Console.WriteLine($"  island {island} flies off: {piece.Mass.Mass:F0} kg, " +
                              $"{piece.Indices.Length / 3} triangles, {piece.Hulls.Length} hulls");
        }
    }

    static void Main()
    {
        using (var crate = Asset.Bake(Corners, Indices, Preset.Stone, pieces: 32, seed: 7))
        using (var body = new Body(crate))
        {
            Console.WriteLine($"Sunder baked a crate into {body.FragmentCount} fragments.");

            Console.WriteLine("A bullet goes through.");
            Spawn(body, body.Bore(body.Standing, new Vec3(0, 0.5f, 1), new Vec3(0, 0.5f, -1), radius: 0.04f));

            Console.WriteLine("A blast takes a corner off.");
            Spawn(body, body.Blast(body.Standing, new Vec3(0.5f, 1, 0.5f), inner: 0.4f, outer: 0.9f));

            Console.WriteLine($"The crate's digest is {body.Digest():x16}.");
        }

        try
        {
            Asset.Load(new byte[] { 1, 2, 3 });
        }
        catch (SunderException error)
        {
            Console.WriteLine($"A bad file is refused: {error.Message}");
        }
        Console.WriteLine($"{Native.sunder_handle_count()} handles are left.");
    }
}

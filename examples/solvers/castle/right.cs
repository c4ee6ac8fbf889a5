// Fills each room from a stack of module indices.
//
// stress: castle
// verdict: ok

using System;
using System.Collections.Generic;
using System.Linq;

static class Castle
{
    static void Main()
    {
        string[] tokens = Console.In.ReadToEnd().Split((char[])null, StringSplitOptions.RemoveEmptyEntries);
        int width = int.Parse(tokens[1]);
        int[] walls = tokens.Skip(2).Select(int.Parse).ToArray();
        int[] steps = { -1, -width, 1, width };
        var isVisited = new bool[walls.Length];
        var areas = new List<int>();
        for (int start = 0; start < walls.Length; start++)
        {
            int area = 0;
            var pending = new Stack<int>(new[] { start });
            while (pending.Count > 0)
            {
                int index = pending.Pop();
                if (isVisited[index]) continue;
                isVisited[index] = true;
                area++;
                for (int side = 0; side < 4; side++)
                {
                    if ((walls[index] >> side & 1) == 0) pending.Push(index + steps[side]);
                }
            }
            if (area > 0) areas.Add(area);
        }
        Console.WriteLine(areas.Count);
        Console.WriteLine(areas.Max());
    }
}

// A recursive fill with USACO's files, memory limit and tie rule.
//
// stress: castle-usaco
// verdict: ok

program Castle;

const
  MaxSide = 50;

var
  Walls, Room: array[1..MaxSide, 1..MaxSide] of longint;
  Area: array[1..MaxSide * MaxSide] of longint;
  Width, Height, RoomCount, Largest, Merged, BestRow, BestColumn, Row, Column: longint;
  BestSide: char;

procedure FillRoom(Row, Column: longint);
begin
  if Room[Row, Column] <> 0 then exit;
  Room[Row, Column] := RoomCount;
  inc(Area[RoomCount]);
  if Walls[Row, Column] and 1 = 0 then FillRoom(Row, Column - 1);
  if Walls[Row, Column] and 2 = 0 then FillRoom(Row - 1, Column);
  if Walls[Row, Column] and 4 = 0 then FillRoom(Row, Column + 1);
  if Walls[Row, Column] and 8 = 0 then FillRoom(Row + 1, Column);
end;

procedure TryWall(Neighbour: longint; Side: char);
begin
  if (Neighbour = Room[Row, Column]) or (Area[Neighbour] + Area[Room[Row, Column]] <= Merged) then exit;
  Merged := Area[Neighbour] + Area[Room[Row, Column]];
  BestRow := Row;
  BestColumn := Column;
  BestSide := Side;
end;

begin
  assign(input, 'castle.in');
  reset(input);
  assign(output, 'castle.out');
  rewrite(output);
  read(Width, Height);
  for Row := 1 to Height do
    for Column := 1 to Width do read(Walls[Row, Column]);
  for Row := 1 to Height do
    for Column := 1 to Width do
      if Room[Row, Column] = 0 then
      begin
        inc(RoomCount);
        FillRoom(Row, Column);
        if Area[RoomCount] > Largest then Largest := Area[RoomCount];
      end;
  for Column := 1 to Width do
    for Row := Height downto 1 do
    begin
      if Row > 1 then TryWall(Room[Row - 1, Column], 'N');
      if Column < Width then TryWall(Room[Row, Column + 1], 'E');
    end;
  writeln(RoomCount);
  writeln(Largest);
  writeln(Merged);
  writeln(BestRow, ' ', BestColumn, ' ', BestSide);
  close(output);
end.

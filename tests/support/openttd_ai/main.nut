// Lays a loop with all eight headings, makes one train of every vehicle that a NewGRF added,
// and reports on each once the train has had time to gather speed.
class Driver extends AIController {
    static FIRST_ADDED_ENGINE = 256;

    function FlatSite() {
        for (local y = 8; y < 48; y++) {
            for (local x = 8; x < 48; x++) {
                local corner = AIMap.GetTileIndex(x, y);
                if (AITile.IsBuildableRectangle(corner, 10, 10)) return corner;
            }
        }
    }

    // Returns the depot.
    function LayLoop(corner) {
        AITile.LevelTiles(corner, corner + AIMap.GetTileIndex(10, 10));
        local x = 1, y = AIMap.GetMapSizeX();
        local moves = [];
        foreach (turn in [[x, y], [y, -x], [-x, -y], [-y, x]]) {
            moves.extend([turn[0], turn[0], turn[0], turn[1], turn[0], turn[1], turn[0]]);
        }
        local tile = corner + 2 * x + y;
        foreach (index, move in moves) {
            AIRail.BuildRail(tile - moves[(index + moves.len() - 1) % moves.len()], tile, tile + move);
            tile += move;
        }
        AIRail.BuildRailDepot(tile + x - y, tile + x);
        AIRail.BuildRail(tile + x - y, tile + x, tile + 2 * x);
        return tile + x - y;
    }

    function Save() { return {}; }

    function Start() {
        AICompany.SetLoanAmount(AICompany.GetMaxLoanAmount());
        AIRail.SetCurrentRailType(AIRailTypeList().Begin());
        local depot = LayLoop(FlatSite());
        local engines = AIEngineList(AIVehicle.VT_RAIL);
        engines.Valuate(function (engine) { return engine; });
        engines.RemoveBelowValue(FIRST_ADDED_ENGINE);
        engines.Valuate(AIEngine.IsWagon);
        engines.Sort(AIList.SORT_BY_VALUE, true);
        local train = null;
        foreach (engine, _ in engines) {
            local bought = AIVehicle.BuildVehicle(depot, engine);
            if (train == null) train = bought;
            else AIVehicle.MoveWagonChain(bought, 0, train, AIVehicle.GetNumWagons(train) - 1);
        }
        AIVehicle.StartStopVehicle(train);
        Sleep(400);
        foreach (engine, _ in engines) {
            AILog.Info("Report|" + AIEngine.GetName(engine) + "|"
                + " top=" + AIEngine.GetMaxSpeed(engine) + " power=" + AIEngine.GetPower(engine)
                + " weight=" + AIEngine.GetWeight(engine) + " capacity=" + AIEngine.GetCapacity(engine)
                + " train_speed=" + AIVehicle.GetCurrentSpeed(train)
                + " train_length=" + AIVehicle.GetLength(train));
        }
        while (true) Sleep(1000);
    }
}

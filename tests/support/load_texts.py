"""Entries for loads: one for each kind of example in the manual, and some as people leave them."""

DAVIS = """{0}MaxBrakeForce ( {1}kN ) {0}MaxHandbrakeForce ( 9.964kN )
    {0}ORTSDavis_A ( 580.71 ) {0}ORTSDavis_B ( 5.0148 ) {0}ORTSDavis_C ( 0.694782 )
    {0}ORTSWagonFrontalArea ( 10.0m ) {0}ORTSDavisDragConstant ( 0.0003 )
    {0}CentreOfGravity_Y ( 1.41 )"""
EMPTY, FULL = DAVIS.format("Empty", 29.892), DAVIS.format("Full", 89.676)
COAL = """FreightAnimContinuous ( IntakePoint ( 0.0 6.0 {} ) Shape(Coal.s)
    MaxHeight(0.3) MinHeight(-2.0) FreightWeightWhenFull(99t) FullAtStart(0) {} )"""
VALVE = """FullBrakeRelayValveRatio ( 1.0 ) FullBrakeRelayValveInshot ( 0psi )
    FullORTSDavis_A ( 258.5lbf ) FullORTSDavis_B ( 1.43lbf/mph )
    FullORTSDavis_C ( 0.0504lbf/mph^2 )"""
BLOCKS = {
    name: f"ORTSFreightAnims\n(\n{text}\n)"
    for name, text in {
        "two freights": f"""MSTSFreightAnimEnabled (0) WagonEmptyWeight(22t) IsGondola(1)
            UnloadingStartDelay (7)
            {COAL.format("FreightCoal", "")} {COAL.format("FuelCoal", "")}""",
        "physics": f"WagonEmptyWeight(10.0t-uk) {EMPTY} {COAL.format('FreightCoal', FULL)}",
        "load valve": f"""WagonEmptyWeight( 28.9t-us ) EmptyMaxBrakeShoeForce ( 31300lb )
            EmptyBrakeRelayValveRatio ( 0.5 ) EmptyBrakeRelayValveInshot ( -15psi )
            {COAL.format("FreightCoal", VALVE)}""",
        "locomotive": f"""WagonEmptyWeight(76.35t-uk) {EMPTY}
            FreightAnimContinuous ( FreightWeightWhenFull(10.34t-uk) {FULL} )""",
        "static": f"""WagonEmptyWeight(6.5t-uk) FreightAnimStatic ( Shape( Coal.s )
            Offset( 0, 0.2, 1.5) FreightWeight( 9.0t-uk ) Flip()
            Visibility ( "Outside,Cab2D,Cab3D" ) {FULL} )""",
        "containers": """WagonEmptyWeight ( 12.575t ) LoadingAreaLength ( 14.6 )
            AboveLoadingAreaLength ( 16.15 ) DoubleStacker () Offset( 0 0.34 0 )
            IntakePoint ( 0 6.0 Container)
            LoadData ( 20cmacgm common.containerdata CenterFront Empty)
            LoadData ( 20hamburgsud common.containerdata CenterRear Loaded)
            LoadData ( 40msc common.containerdata Above Random)""",
    }.items()
} | {"tender": "FreightAnim ( Coal.s 3.1 1.9 )"}
SLOPPY = {
    "references": r"""ORTSFreightAnims (
        FreightAnimStatic ( SubType(Default) Shape ( ..\Common\crew.s )
            Offset ( 0 1 2.5 ) FreightWeight ( 80 ) )
        FreightAnimStatic ( Shape ( "gone away.s" ) ) )""",
    "odd words": """ortsfreightanims ( LoadingStartDelay ( 3 ) Offset ( 0 34cm 1 )
        FreightAnimStatic ( shape ( COAL.S ) Offset ( 1 2 3 ) Flip ( 1 )
            Visibility ( cab3d,outside ) )
        IntakePoint ( 0.5 4 container ) LoadData ( a b Above ) LoadData ( c d front loaded )
        FreightAnimContinuous ( IntakePoint ( 1 0 2 ) FreightWeightWhenFull ( "2 t" )
            MaxHeight ( 1 )
            FullMaxBrakeForce ( -1 ) FullORTSWagonFrontalArea ( 120 ) )
        comment ( twice )
        FreightAnimStatic ( Shape ( Coal.s ) Offset ( 1.234567 -0.00004 ) Flip ( 0 ) )
        FreightAnimStatic ( FreightWeight ( 1t ) Offset ( 0 0 2 ) Flip ( ) ) )""",
    "empty block": "ORTSFreightAnims ( )",
    "ignored levels": "FreightAnim ( Coal.s 3 1 )",
    "tender's crew": "FreightAnim ( Coal.s 0.5m 0 0 )",
    "tender without levels": "FreightAnim ( gone.s )",
}

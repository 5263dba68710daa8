"""A small wagon, spelled out as a text shape, with what makes importing hard.

It has a mirrored and a scaled matrix, a repeated and an unsafe name, a back face, sparse keys
about a slanting axis, and a frame rate of 60.
"""

import numpy as np

from stockrig.formats.textures import ace
from stockrig.formats.textures.pictures import Alpha

PIXELS = np.random.default_rng(0).integers(0, 256, (8, 8, 4), np.uint8)
UPRIGHT = "1 0 0 0 1 0 0 0 1"
MATRICES = 6


def _sub_object(states):
    calls = "".join(
        f"""
prim_state_idx ( {state} )
indexed_trilist ( vertex_idxs ( 6 0 1 2 3 5 4 ) normal_idxs ( 2 0 3 1 3 ) flags ( 2 0 0 ) )"""
        for state in states
    )
    vertices = "".join(
        f"\nvertex ( 00000000 {n % 3} {n // 3} ffffffff ff000000 vertex_uvs ( 1 {n % 3} ) )"
        for n in range(6)
    )
    return f"""sub_objects ( 1 sub_object (
sub_object_header ( 00000400 -1 -1 000001d2 000001c4 geometry_info ( 2 1 0 6 0 0 1 0 0 0
geometry_nodes ( 1 geometry_node ( 1 0 0 0 0 cullable_prims ( 1 2 6 ) ) )
geometry_node_map ( 6 0 -1 -1 -1 -1 -1 ) )
subobject_shaders ( 1 0 ) subobject_light_cfgs ( 1 0 ) 0 )
vertices ( 6{vertices} )
vertex_sets ( 1 vertex_set ( 0 0 6 ) )
primitives ( {2 * len(states)}{calls} ) ) )"""


def _level(distance, states):
    header = f"dlevel_selection ( {distance} ) hierarchy ( 6 -1 0 1 0 0 0 )"
    return f"distance_level (\ndistance_level_header ( {header} )\n{_sub_object(states)} )"


VERTEX_STATES = "\n".join(f"vtx_state ( 00000000 {n} -5 0 00000002 )" for n in range(MATRICES))
STATES = "\n".join(
    f"prim_state ( 00000000 0 tex_idxs ( 1 0 ) 0 {n} 0 0 1 )" for n in range(MATRICES)
)
WAGON = f"""SIMISA@@@@@@@@@@JINX0s1t______

shape (
shape_header ( 00000000 00000000 )
volumes ( 1 vol_sphere ( vector ( 0 0 0 ) 20 ) )
shader_names ( 1 named_shader ( TexDiff ) )
texture_filter_names ( 1 named_filter_mode ( MipLinear ) )
points ( 3 point ( 0 0 0 ) point ( 0 1 0 ) point ( 0 0 2 ) )
uv_points ( 3 uv_point ( 0 0 ) uv_point ( 0 0.25 ) uv_point ( 1 0 ) )
normals ( 2 vector ( 0.8 0.6 0 ) vector ( -1 0 0 ) )
sort_vectors ( 0 )
colours ( 0 )
matrices ( 6
matrix Body ( {UPRIGHT} 0 0 0 )
matrix Frame ( -2 0 0 0 2 0 0 0 2 1 1 3 )
matrix Frame ( 0 -1 0 1 0 0 0 0 1 0 1 0 )
matrix BOGIE1 ( {UPRIGHT} 0 0.5 4 )
matrix DOOR_A ( {UPRIGHT} 1.5 1 0 )
matrix "Rod 1.5" ( {UPRIGHT} -1 0.5 0 ) )
images ( 1 image ( Paint.ace ) )
textures ( 1 texture ( 0 0 -1 ff000000 ) )
light_materials ( 0 )
light_model_cfgs ( 1 light_model_cfg ( 00000000 uv_ops ( 1 uv_op_copy ( 1 0 ) ) ) )
vtx_states ( 6
{VERTEX_STATES} )
prim_states ( 6
{STATES} )
lod_controls ( 1 lod_control ( distance_levels_header ( 0 ) distance_levels ( 2
{_level(200, range(MATRICES))}
{_level(1500.5, [0, 4])} ) ) )
animations ( 1 animation ( 20 60 anim_nodes ( 6
anim_node Body ( controllers ( 0 ) )
anim_node Frame ( controllers ( 0 ) )
anim_node Frame ( controllers ( 0 ) )
anim_node BOGIE1 ( controllers ( 0 ) )
anim_node DOOR_A ( controllers ( 1
tcb_rot ( 2 tcb_key ( 0 0 0 0 1 0 0 0 0 0 ) tcb_key ( 4 0 0.6 0 0.8 0 0 0 0 0 ) ) ) )
anim_node "Rod 1.5" ( controllers ( 2
linear_pos ( 3 linear_key ( 0 -1 0.5 0 ) linear_key ( 5 -1 0.5 1 ) linear_key ( 16 -1 0.5 0 ) )
tcb_rot ( 3 slerp_rot ( 0 0 0 0 1 ) slerp_rot ( 8 0.5 0.5 0.5 0.5 ) slerp_rot ( 16 0 0 0 1 ) ) ) )
) ) ) )
"""


def edited(*changes):
    """Each change is what to find, and what to put wherever it stands."""
    text = WAGON
    for old, new in changes:
        text = text.replace(old, new)
    assert text != WAGON or not changes
    return text


def write_wagon(folder, *changes):
    (folder / "paint.ACE").write_bytes(ace.encode(PIXELS, Alpha.FULL))
    (folder / "Wagon.s").write_text(edited(*changes), "utf-16", newline="\r\n")
    return folder / "Wagon.s"

# shellcheck shell=sh disable=SC2154
# The image stage, where no driver at hand shows it: mipmaps, symptoms and shared sources.
under() {
    hooks=$1
    shift
    run env LIAR="$hooks" "$kit" --driver "$liar" --expect none --verbose "$@"
}

under mipmaps image/mipmaps
expect 'mipmaps pass where they are emulated' 0 '^9 passed, 0 failed$'
under mipmaps,mipmap_lod_ignored image/mipmaps:kernel_write
expect 'a write to the wrong mip level is caught' 1 '^FAIL image/mipmaps:kernel_write'

under read_imageui_alpha_lost --write-expect list image/kernel_read:RGBA.UNSIGNED_INT32
holds 'the symptom of wrong pixels names the component' grep -q 'wrong alpha' list

under mirrored_repeat_undeclared image/kernel_source_samplers
expect 'a kernel that does not build fails no other in its source' 1 \
    ' image/kernel_source_samplers:mirrored_in_kernel' '^ok.*:passed_to_function' \
    '^ok.*:repeat_in_kernel'

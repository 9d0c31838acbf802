//! Where a line of sight meets a box.

use fyrox::core::math::{aabb::AxisAlignedBoundingBox, ray::Ray};

/// How far along `ray` it enters `bounds`, as a share of its length.
pub fn entry(ray: &Ray, bounds: &AxisAlignedBoundingBox) -> Option<f32> {
    // Fyrox 1.0.1 misses every box if a part of the direction is -0, as it is when a camera looks
    // along an axis. Adding zero drops that sign.
    Some(Ray::new(ray.origin, ray.dir.add_scalar(0.0)).aabb_intersection(bounds)?.min)
}

//! A Vulkan driver that passes each call on to Mesa's software one. When a file appears in the current
//! folder that is named after one of the calls below, that call loses the device. From then on each of
//! them fails, until a new device is made. `Device::destroy` takes none of those paths.
//!
//! It also runs out of swapchain images that are not presented, as a GPU's driver does.

#![allow(clippy::missing_safety_doc, reason = "Vulkan's loader is the only caller")]

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::SeqCst};

const DEVICE_LOST: i32 = -4;
const TIMEOUT: i32 = 2;

/// On 64-bit systems each of these calls can be made as one that takes six words.
type Call = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize) -> i32;
type Find = unsafe extern "C" fn(usize, *const c_char) -> usize;

unsafe extern "C" {
    fn dlopen(file: *const c_char, flags: i32) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> usize;
}

static DEVICE: AtomicUsize = AtomicUsize::new(0);
static IS_LOST: AtomicBool = AtomicBool::new(false);
static IMAGES_OUT: AtomicU32 = AtomicU32::new(0);
static ORIGINALS: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

fn original(name: &str) -> usize {
    ORIGINALS.lock().unwrap()[name]
}

fn of_mesa(name: &CStr) -> usize {
    unsafe { dlsym(dlopen(c"libvulkan_lvp.so".as_ptr(), 2), name.as_ptr()) }
}

/// A lost device works no more, and its caller is free to destroy what it was working on.
fn stop_device() -> i32 {
    let wait = unsafe { transmute::<usize, Call>(original("vkDeviceWaitIdle")) };
    unsafe { wait(DEVICE.load(SeqCst), 0, 0, 0, 0, 0) };
    DEVICE_LOST
}

/// Mesa still does the work, so that nothing waits for ever on what it would have signalled.
macro_rules! failing {
    ($name:literal) => {{
        unsafe extern "C" fn call(
            a: usize,
            b: usize,
            c: usize,
            d: usize,
            e: usize,
            f: usize,
        ) -> i32 {
            match $name {
                "vkAcquireNextImageKHR" if IMAGES_OUT.fetch_add(1, SeqCst) >= 2 => return TIMEOUT,
                "vkQueuePresentKHR" | "vkCreateSwapchainKHR" => IMAGES_OUT.store(0, SeqCst),
                _ => {}
            }
            let result = unsafe { transmute::<usize, Call>(original($name))(a, b, c, d, e, f) };
            IS_LOST.fetch_or(std::fs::remove_file($name).is_ok(), SeqCst);
            if IS_LOST.load(SeqCst) { stop_device() } else { result }
        }
        call as Call as usize
    }};
}

unsafe extern "C" fn create_device(
    a: usize,
    b: usize,
    c: usize,
    d: usize,
    e: usize,
    f: usize,
) -> i32 {
    IS_LOST.store(false, SeqCst);
    let result = unsafe { transmute::<usize, Call>(original("vkCreateDevice"))(a, b, c, d, e, f) };
    DEVICE.store(unsafe { *(d as *const usize) }, SeqCst);
    result
}

unsafe extern "C" fn find_for_device(device: usize, name: *const c_char) -> usize {
    unsafe { find(original("vkGetDeviceProcAddr"), device, name) }
}

unsafe fn find(finder: usize, owner: usize, name: *const c_char) -> usize {
    let (found, name) =
        unsafe { (transmute::<usize, Find>(finder)(owner, name), CStr::from_ptr(name)) };
    let name = name.to_string_lossy();
    let ours = match &*name {
        _ if found == 0 => return 0,
        "vkGetDeviceProcAddr" => find_for_device as Find as usize,
        "vkCreateDevice" => create_device as Call as usize,
        "vkQueueSubmit" => failing!("vkQueueSubmit"),
        "vkQueuePresentKHR" => failing!("vkQueuePresentKHR"),
        "vkAcquireNextImageKHR" => failing!("vkAcquireNextImageKHR"),
        "vkWaitSemaphores" => failing!("vkWaitSemaphores"),
        "vkGetSemaphoreCounterValue" => failing!("vkGetSemaphoreCounterValue"),
        "vkCreateSwapchainKHR" => failing!("vkCreateSwapchainKHR"),
        "vkDeviceWaitIdle" => failing!("vkDeviceWaitIdle"),
        _ => return found,
    };
    ORIGINALS.lock().unwrap().insert(name.into(), found);
    ours
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn vk_icdGetInstanceProcAddr(instance: usize, name: *const c_char) -> usize {
    unsafe { find(of_mesa(c"vk_icdGetInstanceProcAddr"), instance, name) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: usize) -> i32 {
    let negotiate = of_mesa(c"vk_icdNegotiateLoaderICDInterfaceVersion");
    unsafe { transmute::<usize, Call>(negotiate)(version, 0, 0, 0, 0, 0) }
}

/* The host and device timers count nanoseconds, or give CL_INVALID_OPERATION if absent. */
#include "lib/devices.h"
#include "system.h"

static cl_ulong own_clock(void)
{
    return (cl_ulong)(1e9 * poclu_now());
}

static cl_ulong host_timer(void)
{
    cl_ulong time = CL_ULONG_MAX;
    CHECK_CL_ERROR(clGetHostTimer(poclu_device(), &time));
    return time;
}

int main(void)
{
    REQUIRE(poclu_version() >= 210, "OpenCL 2.1");
    cl_device_id device = poclu_device();
    cl_ulong on_device, on_host;
    cl_ulong resolution =
        QUERY(cl_ulong, of_platform(poclu_platform()), CL_PLATFORM_HOST_TIMER_RESOLUTION);
    bool has_timers = resolution != 0;

    CASE_IF(device_has_timers(), "one_time_base") {
        cl_ulong last_on_device = 0;
        for (int i = 0; i < 20; i++) {
            cl_ulong before = host_timer();
            on_device = on_host = CL_ULONG_MAX;
            CHECK_CL_ERROR(clGetDeviceAndHostTimer(device, &on_device, &on_host));
            CHECK(on_host + resolution >= before,
                  "the host timestamp is earlier than that of a clGetHostTimer before it");
            CHECK(host_timer() + resolution >= on_host,
                  "the host timestamp is later than that of a clGetHostTimer after it");
            CHECK(on_device != CL_ULONG_MAX, "device_timestamp was not written");
            CHECK_AT_LEAST(on_device, last_on_device,
                           "the device timestamp, which must not decrease,");
            last_on_device = on_device;
        }
    }
    /* Our clock is read on both sides of each sample, so that load cannot change the verdict. */
    CASE_IF(device_has_timers(), "nanoseconds") {
        cl_ulong outer_start = own_clock(), start = host_timer(), inner_start = own_clock();
        poclu_sleep(5e-3);
        cl_ulong inner = own_clock() - inner_start, elapsed = host_timer() - start;
        cl_ulong outer = own_clock() - outer_start;
        CHECK(elapsed + 2 * resolution >= inner / 2 && elapsed <= 2 * outer + 2 * resolution,
              "the host timer advanced by %llu in about %llu nanoseconds",
              (unsigned long long)elapsed, (unsigned long long)inner);
    }
    CASE_IF(device_has_timers(), "null_time")
        CHECK_STATUS(clGetHostTimer(device, NULL), CL_INVALID_VALUE);
    CASE_IF(device_has_timers(), "null_device_time")
        CHECK_STATUS(clGetDeviceAndHostTimer(device, NULL, &on_host), CL_INVALID_VALUE);
    CASE_IF(device_has_timers(), "null_host_time")
        CHECK_STATUS(clGetDeviceAndHostTimer(device, &on_device, NULL), CL_INVALID_VALUE);
    CASE_IF(poclu_needs(!has_timers, "a device without device and host timers"), "no_host_timer")
        CHECK_STATUS(clGetHostTimer(device, &on_host), CL_INVALID_OPERATION);
    CASE_IF(poclu_needs(!has_timers, "a device without device and host timers"), "no_device_timer")
        CHECK_STATUS(clGetDeviceAndHostTimer(device, &on_device, &on_host), CL_INVALID_OPERATION);
    CASE("null_device") {
        cl_int also = has_timers ? CL_INVALID_DEVICE : CL_INVALID_OPERATION;
        CHECK_STATUS(clGetHostTimer(NULL, &on_host), CL_INVALID_DEVICE, also);
        CHECK_STATUS(clGetDeviceAndHostTimer(NULL, &on_device, &on_host), CL_INVALID_DEVICE, also);
    }
    return poclu_done();
}
